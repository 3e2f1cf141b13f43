// Copying a selection, and turning what has been copied. The clip itself is held by the core.

import { chooseTool } from "./actions";
import { eraserId } from "./core/materials";
import type { Game } from "./game";
import { figures, syncBrush } from "./input/tools";
import { brush, toast } from "./state";

/** Shows the core's clip as the one to paste. */
export function noteClip({ core }: Game): void {
  const bytes = core.bytes(core.wasm.clip_pixels());
  brush.clip.value = new ImageData(new Uint8ClampedArray(bytes), core.wasm.clip_width());
}

/** Returns whether there was anything to copy. */
export function copySelection(game: Game): boolean {
  const box = brush.selection.value;
  if (box === null) return false;
  if (!game.core.wasm.copy(box.left, box.top, box.right, box.bottom)) {
    toast("There is nothing there to copy.");
    return false;
  }
  noteClip(game);
  return true;
}

export function eraseSelection(game: Game): void {
  const box = brush.selection.value;
  if (box === null) return;
  game.act((wasm) => {
    wasm.set_brush(eraserId, 0, 0, false);
    wasm.draw_shape(figures.rectangle, false, box.left, box.top, box.right - 1, box.bottom - 1);
  });
  syncBrush(game);
  brush.selection.value = null;
}

export function cutSelection(game: Game): boolean {
  const copied = copySelection(game);
  if (copied) eraseSelection(game);
  return copied;
}

export function startPasting(): void {
  if (brush.clip.value === null) toast("Select and copy something first.");
  else chooseTool("paste");
}

export function transformClip(game: Game, how: "flip" | "upend" | "turn"): void {
  const { wasm } = game.core;
  if (brush.tool.value !== "paste") return;
  if (how !== "turn") wasm.mirror_clip();
  for (let turns = { flip: 0, turn: 1, upend: 2 }[how]; turns > 0; turns--) wasm.turn_clip();
  noteClip(game);
}
