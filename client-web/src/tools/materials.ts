// Choosing the material to paint with, and the shelf of favourite and recent ones.

import { effect } from "@preact/signals";
import type { MaterialInfo } from "generated/types";
import { rememberedSignal } from "../base/storage";
import { labelOf } from "../base/text";
import { entries, entryOf, isEmpty, materialNamed, materials } from "../core/materials";
import { brush, room, toast } from "../state/state";
import { chooseTool, isBarred } from "./choosing";
import { toolNames, tools } from "./list";

const maxRecent = 12;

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

/** Hands the player another material or tool whenever the room bars or loses the one that they hold. */
export function keepToAllowedMaterials(): void {
  let before = materials.peek();
  effect(() => {
    const [first] = recentShelf();
    const name = brush.materialName.peek();
    const lost = !materialNamed(name) && before.some((material) => material.name === name);
    before = materials.value;
    if (lost) toast(`This room no longer has ${labelOf(name).toLowerCase()}.`);
    if (first && (lost || room.permissions.value.barred.includes(name)))
      brush.materialName.value = first.name;
    if (isBarred(brush.tool.value))
      brush.tool.value =
        toolNames.find((name) => tools[name].usesMaterial && !isBarred(name)) ?? "pan";
  });
}

export function chooseMaterial(material: MaterialInfo): void {
  const { name, in_palette } = material;
  if (isEmpty(material)) {
    chooseTool("erase");
    return;
  }
  brush.materialName.value = name;
  if (!tools[brush.tool.value].usesMaterial) chooseTool("brush");
  if (in_palette) noteChoice(entryOf(material).name);
}
