// Shows what the tool in hand is about to do.

import type { Point } from "generated/types";
import type { Core } from "../core/core";
import { brush, brushMaterial } from "../state/state";
import type { Camera } from "../view/camera";
import type { Preview } from "../view/preview";
import { boxBetween, clipCorner, shapeOf } from "./placing";
import type { ToolName } from "./tool-list";

/** Keeping a preview true to a moving world may take one part in this many of the time. */
const previewTimeShare = 5;

interface Aim {
  tool: ToolName;
  /** Where it was pressed, if it is down. */
  from: Point | null;
  at: Point | null;
}

export class Previewer {
  /** What the last preview of a shape took, or null if none is showing. */
  private shapeMs: number | null = null;
  private timer = 0;

  constructor(
    private readonly core: Pick<Core, "world" | "editor">,
    private readonly overlays: { preview: Preview; camera: Camera },
  ) {}

  /** A shape is shown as the editor's brush would draw it. */
  show(aim: Aim): void {
    const { preview, camera } = this.overlays;
    const { tool, at } = aim;
    const from = aim.from ?? (tool === "fill" ? at : null);
    const box = from && at && boxBetween(from, at);
    preview.showBox(tool === "select" && box ? box : brush.selection.value);
    preview.showGuide(tool === "rectangle" || tool === "ellipse" ? box : null, tool === "ellipse");
    const pasting = tool === "paste" && !brush.clipFault.value && (at || brush.clipUnplaced.value);
    preview.showClip(
      pasting ? brush.clipImage.value : null,
      clipCorner(at ?? camera.viewport().centre),
    );
    const shape = from && at && shapeOf(tool, from, at);
    if (shape && this.core.world.ready) {
      const began = performance.now();
      const colour = brushMaterial.value?.last_colour ?? 0;
      preview.showSpans(this.core.editor.spansOf(shape), colour, aim.from ? 0.7 : 0.3);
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
