// What the buttons, the keys and scripts can do.

import { eraserId, type Material } from "./core/materials";
import type { Game } from "./game";
import { offerToGoBack } from "./history/checkpoints";
import { attempt } from "./net/api";
import { brush, room, type ToolName, ui, views } from "./state";
import { rememberedSignal } from "./storage";

const maxRecent = 12;
const toolsWithMaterial: ToolName[] = ["brush", "line", "rectangle", "ellipse", "fill", "replace"];

/** Starts with what people reach for first. */
export const recentMaterials = rememberedSignal(
  "recent",
  "sand water fire wall wood oil lava seed tnt acid ice firework".split(" "),
);

export function chooseMaterial({ id, name, inPalette }: Material): void {
  if (id === eraserId) {
    chooseTool("erase");
    return;
  }
  brush.material.value = id;
  if (!toolsWithMaterial.includes(brush.tool.value)) chooseTool("brush");
  // One that is there already keeps its place, so that the row does not move under the hand.
  if (inPalette && !recentMaterials.value.includes(name)) {
    recentMaterials.value = [name, ...recentMaterials.value].slice(0, maxRecent);
  }
}

export function chooseTool(tool: ToolName): void {
  brush.tool.value = tool;
  brush.selection.value = null;
}

export function setRadius(game: Game, radius: number): void {
  brush.radius.value = Math.max(0, Math.min(Math.round(radius), game.core.wasm.max_radius()));
}

/** One notch larger (1) or smaller (-1). The notches grow with the brush. */
export function nudgeRadius(game: Game, direction: number): void {
  setRadius(game, brush.radius.value + direction * Math.max(1, brush.radius.value / 5));
}

export function toggle(flag: { value: boolean }): void {
  flag.value = !flag.value;
}

export function nextView(): void {
  ui.view.value = views[(views.indexOf(ui.view.value) + 1) % views.length] ?? "normal";
}

export function togglePause(game: Game): void {
  game.act((wasm) => wasm.set_paused(!room.paused.value));
}

export function singleStep(game: Game): void {
  game.act((wasm) => wasm.single_step());
}

export function clearWorld(game: Game): void {
  const { wasm } = game.core;
  const hadAnything = wasm.ready() === 1 && wasm.count(eraserId) < wasm.width() * wasm.height();
  game.act(() => wasm.clear_world());
  const atOnce =
    room.standing.value.controls === "yes" ||
    (room.standing.value.controls === "by-vote" && room.players.value.length === 1);
  if (hadAnything && atOnce) offerToGoBack("The world is cleared.", "before-clear");
}

export function undo(game: Game): void {
  game.act((wasm) => wasm.undo());
}

export function redo(game: Game): void {
  game.act((wasm) => wasm.redo());
}

export function toggleHistory({ timeline }: Game): void {
  if (ui.inPast.value) timeline.close();
  else void attempt(() => timeline.open());
}
