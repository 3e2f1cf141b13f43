// Lays a tool's preview over the world.

import type { Core } from "../core/core";
import { brush, brushMaterial } from "../state/state";
import type { Preview } from "../view/preview";
import type { ToolPreview } from "./tool";

/** Recomputing a shape's preview over a moving world may take at most 1/5 of the time. */
const previewTimeShare = 5;

export class Previewer {
  /** What the last preview of a shape took, or null if none is showing. */
  private shapeMs: number | null = null;
  private timer = 0;

  constructor(
    private readonly core: Pick<Core, "world" | "editor">,
    private readonly preview: Preview,
  ) {}

  /** A shape is shown as the editor's brush would draw it, and more faintly until it is `pressed`. */
  show({ shape, guide, selection, clip }: ToolPreview, pressed: boolean): void {
    const { preview } = this;
    preview.showBox(selection ?? brush.selection.value);
    preview.showGuide(guide?.box ?? null, guide?.round ?? false);
    preview.showClip(clip?.image ?? null, clip?.corner ?? { x: 0, y: 0 });
    if (shape && this.core.world.ready) {
      const began = performance.now();
      const colour = brushMaterial.value?.last_colour ?? 0;
      preview.showSpans(this.core.editor.spansOf(shape), colour, pressed ? 0.7 : 0.3);
      this.shapeMs = performance.now() - began;
    } else {
      preview.hideSpans();
      this.shapeMs = null;
    }
  }

  /** Calls `again` when it is time to work the shape out afresh, if one is showing. */
  worldChanged(again: () => void): void {
    if (this.shapeMs === null || this.timer !== 0) return;
    this.timer = setTimeout(
      () => {
        this.timer = 0;
        again();
      },
      this.shapeMs * (previewTimeShare - 1),
    );
  }
}
