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

  /**
   * A shape is shown as the editor's brush would draw it, and more faintly until it is `pressed`.
   * Work on the preview `began` at that time.
   */
  show(
    { shape, marks, guide, selection, clip }: ToolPreview,
    pressed: boolean,
    began: number,
  ): void {
    const { preview } = this;
    preview.showBox(selection ?? brush.selection.value);
    preview.showGuide(guide?.box ?? null, guide?.round ?? false, guide?.words);
    preview.showClip(clip?.image ?? null, clip?.corner ?? { x: 0, y: 0 });
    if ((shape || marks) && this.core.world.ready) {
      const colour = brushMaterial.value?.last_colour ?? 0;
      const layers = shape ? [{ spans: this.core.editor.spansOf(shape), colour }] : (marks ?? []);
      if (layers.some(({ spans }) => spans.length > 0))
        preview.showSpans(layers, pressed ? 0.7 : shape ? 0.3 : 0.45);
      else preview.hideSpans();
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
