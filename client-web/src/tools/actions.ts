// What the buttons, the keys and scripts can do.

import { effect } from "@preact/signals";
import { type MaterialInfo, maxBrushRadius } from "generated/types";
import { rememberedSignal } from "../base/storage";
import type { Editor } from "../core/editor";
import { entries, entryOf, isEmpty } from "../core/materials";
import type { Timeline } from "../history/timeline";
import { attempt } from "../net/api";
import { brush, packToImport, room, toast, ui, views } from "../state/state";
import type { ToolName } from "./tool-list";

const maxRecent = 12;
export const toolsWithMaterial: ToolName[] = [
  "brush",
  "line",
  "rectangle",
  "ellipse",
  "fill",
  "replace",
];

/** The names of the materials last chosen. A new player starts with the most popular. */
const recentMaterials = rememberedSignal(
  "recent",
  "sand water fire wall wood oil lava seed tnt acid ice firework".split(" "),
);

/** The same names, from the one chosen last to the one chosen longest ago. */
const lastChosen = rememberedSignal<string[]>("lastChosen", []);

/** Names of materials, which stay at the front of the first shelf. */
export const favourites = rememberedSignal<string[]>("favourites", []);

export function toggleFavourite(name: string): void {
  const others = favourites.value.filter((other) => other !== name);
  favourites.value = others.length < favourites.value.length ? others : [...others, name];
}

/** A material that is already listed keeps its place, so the row does not move under the pointer. */
function noteChoice(name: string): void {
  const listed = recentMaterials.value;
  const kept = [
    ...new Set([name, ...lastChosen.value.filter((n) => listed.includes(n)), ...listed]),
  ].slice(0, maxRecent);
  lastChosen.value = kept;
  if (!listed.includes(name))
    recentMaterials.value = [name, ...listed.filter((other) => kept.includes(other))];
}

/** The favourite and the recent materials that the room allows, and then others in place of those that it bars. */
export function recentShelf(): MaterialInfo[] {
  const { barred } = room.permissions.value;
  const recent = [...new Set([...favourites.value, ...recentMaterials.value])].flatMap((name) =>
    entries.value.filter((m) => m.name === name),
  );
  const allowed = [...new Set([...recent, ...entries.value])].filter(
    ({ name }) => !barred.includes(name),
  );
  return allowed.slice(0, recent.length);
}

/** Hands the player another material or tool whenever the room bars the one that they hold. */
export function keepToAllowedMaterials(): void {
  effect(() => {
    const [first] = recentShelf();
    if (first && room.permissions.value.barred.includes(brush.materialName.peek()))
      brush.materialName.value = first.name;
    if (isBarred(brush.tool.value))
      brush.tool.value = toolsWithMaterial.find((tool) => !isBarred(tool)) ?? "pan";
  });
}

export const isBarred = (tool: ToolName): boolean =>
  (room.restrictions.value.barred_tools as ToolName[]).includes(tool);

export function chooseMaterial(material: MaterialInfo): void {
  const { name, in_palette } = material;
  if (isEmpty(material)) {
    chooseTool("erase");
    return;
  }
  brush.materialName.value = name;
  if (!toolsWithMaterial.includes(brush.tool.value)) chooseTool("brush");
  if (in_palette) noteChoice(entryOf(material).name);
}

export function chooseTool(tool: ToolName): void {
  if (isBarred(tool)) {
    toast("The owner does not allow that tool here.");
    return;
  }
  brush.tool.value = tool;
  brush.selection.value = null;
}

export function setRadius(radius: number): void {
  brush.radius.value = Math.max(0, Math.min(Math.round(radius), maxBrushRadius));
}

/** Makes the brush one notch larger (1) or smaller (-1). The notches grow with the brush. */
export function nudgeRadius(direction: number): void {
  setRadius(brush.radius.value + direction * Math.max(1, brush.radius.value / 5));
}

export function toggle(flag: { value: boolean }): void {
  flag.value = !flag.value;
}

export function nextView(): void {
  ui.view.value = views[(views.indexOf(ui.view.value) + 1) % views.length] ?? "normal";
}

export function togglePause(editor: Editor): void {
  editor.setPaused(!room.paused.value);
}

/** A clear is not kept for later as a stroke is, since by then it would take work that is unseen. */
export function clearWorld(editor: Editor): void {
  if (room.status.value === "connected") editor.clearWorld();
  else toast("The world cannot be cleared until the connection is back.");
}

export function toggleHistory(timeline: Timeline): void {
  if (ui.inPast.value) timeline.close();
  else void attempt(() => timeline.open());
}

/** Opens the editor of the room's materials, with those of another pack added to its draft. */
export function importPack(text: string): void {
  packToImport.value = text;
  ui.panel.value = "pack";
}
