// What the buttons, the keys and scripts can do.

import type { Game } from "./game";
import { brush, room } from "./state";

export function setRadius(game: Game, radius: number): void {
  brush.radius.value = Math.max(0, Math.min(Math.round(radius), game.core.wasm.max_radius()));
}

/** One notch larger (1) or smaller (-1). The notches grow with the brush. */
export function nudgeRadius(game: Game, direction: number): void {
  setRadius(game, brush.radius.value + direction * Math.max(1, brush.radius.value / 5));
}

export function togglePause(game: Game): void {
  game.act((wasm) => wasm.set_paused(!room.paused.value));
}

export function singleStep(game: Game): void {
  game.act((wasm) => wasm.single_step());
}

export function clearWorld(game: Game): void {
  game.act((wasm) => wasm.clear_world());
}
