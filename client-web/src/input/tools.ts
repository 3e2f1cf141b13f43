// What each tool does with a pointer, in cells. pointer.ts decides which pointers reach it.

import { effect, untracked } from "@preact/signals";
import { chooseMaterial } from "../actions";
import { eraserId } from "../core/materials";
import type { Game } from "../game";
import { type Box, brush, type ToolName, ui } from "../state";
import type { Point } from "../view/camera";

/** As the core numbers them. */
export const figures = { line: 0, rectangle: 1, ellipse: 2, fill: 3 };
const actions: Partial<Record<ToolName, number>> = { replace: 1, heat: 2, cool: 3 };
const brushes: ToolName[] = ["brush", "erase", "replace", "heat", "cool"];

export function syncBrush(game: Game, tool = brush.tool.value): void {
  const material = tool === "erase" ? eraserId : brush.material.value;
  game.core.wasm.set_brush(material, brush.radius.value, actions[tool] ?? 0, brush.square.value);
}

function isFigure(tool: ToolName): tool is keyof typeof figures {
  return tool in figures;
}

/** Where `to` would be for a square, a circle, or a line at a multiple of 45°. */
function squared(from: Point, to: Point, line: boolean): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const reach = Math.max(Math.abs(dx), Math.abs(dy));
  const along = (d: number): number => (line ? Math.round(d / (reach || 1)) : Math.sign(d)) * reach;
  return { x: from.x + along(dx), y: from.y + along(dy) };
}

export class Hand {
  private held: { tool: ToolName; from: Point } | null = null;
  private at: Point | null = null;

  constructor(private readonly game: Game) {
    effect(() => {
      const { tool, material, radius, square, outline, clip, selection } = brush;
      void [tool, material, radius, square, outline, clip, selection].map((s) => s.value);
      untracked(() => this.moveTo(this.at));
    });
  }

  press(at: Point, tool = brush.tool.value): void {
    this.held = { tool, from: at };
    if (brushes.includes(tool) || isFigure(tool) || tool === "paste") ui.hasDrawn.value = true;
    this.moveTo(at);
  }

  moveTo(at: Point | null, square = false): void {
    const { game, held } = this;
    const tool = held?.tool ?? brush.tool.value;
    this.at = at && held && square && isFigure(tool) ? squared(held.from, at, tool === "line") : at;
    syncBrush(game, tool);
    if (held && at && brushes.includes(tool)) game.act((wasm) => wasm.stroke_to(at.x, at.y));
    game.pointAt(this.at);
    game.cursors.showOwn(brushes.includes(tool) || tool === "line" ? this.at : null);
    game.frame.dataset.tool = tool;
    this.preview(tool);
  }

  release(): void {
    const { game, held, at } = this;
    if (held && at && game.core.wasm.ready()) this.finish(held.tool, held.from, at);
    this.cancel();
  }

  /** Lets go, and makes no shape. */
  cancel(): void {
    if (this.held === null) return;
    this.held = null;
    this.game.act((wasm) => wasm.lift());
    this.moveTo(this.at);
  }

  private finish(tool: ToolName, from: Point, to: Point): void {
    const { game } = this;
    if (isFigure(tool)) {
      const { value: outline } = brush.outline;
      game.act((wasm) => wasm.draw_shape(figures[tool], outline, from.x, from.y, to.x, to.y));
    } else if (tool === "pick") {
      const material = game.materialAt(to);
      if (material) chooseMaterial(material);
    } else if (tool === "select") {
      brush.selection.value = from.x === to.x && from.y === to.y ? null : boxBetween(from, to);
    } else if (tool === "paste") {
      const { x, y } = clipCorner(to);
      game.act((wasm) => wasm.paste(x, y));
    } else if (tool === "ping") {
      game.act((wasm) => wasm.mark(to.x, to.y));
    }
  }

  private preview(tool: ToolName): void {
    const { core, preview, camera, materials } = this.game;
    const { held, at } = this;
    const from = held?.from ?? (tool === "fill" ? at : null);
    preview.showBox(tool === "select" && from && at ? boxBetween(from, at) : brush.selection.value);
    preview.showClip(tool === "paste" ? brush.clip.value : null, clipCorner(at ?? camera.gaze()));
    if (isFigure(tool) && from && at && core.wasm.ready()) {
      const length = core.wasm.shape_spans(
        figures[tool],
        brush.outline.value,
        from.x,
        from.y,
        at.x,
        at.y,
      );
      const colour = materials.find((m) => m.id === brush.material.value)?.colours[1] ?? 0;
      preview.showSpans(
        new Int32Array(core.bytes(length).slice().buffer),
        colour,
        held ? 0.6 : 0.25,
      );
    } else {
      preview.hideSpans();
    }
  }
}

function boxBetween(a: Point, b: Point): Box {
  const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { left, top, right: Math.max(a.x, b.x) + 1, bottom: Math.max(a.y, b.y) + 1 };
}

function clipCorner(centre: Point): Point {
  const { width = 0, height = 0 } = brush.clip.value ?? {};
  return { x: centre.x - (width >> 1), y: centre.y - (height >> 1) };
}
