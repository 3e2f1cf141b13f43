// The room's materials. The list may change while the page is open, and their ids with it, so
// whatever outlasts a frame holds a material's name and looks it up here.

import { computed, signal } from "@preact/signals";
import { emptyMaterialId, type MaterialInfo } from "generated/types";

/** In the order that people see. `World.refreshRules` keeps it up to date. */
export const materials = signal<readonly MaterialInfo[]>([]);

const byName = computed(() => new Map(materials.value.map((m) => [m.name, m])));
const byId = computed(() => new Map(materials.value.map((m) => [m.id, m])));

export const materialNamed = (name: string): MaterialInfo | undefined => byName.value.get(name);
export const materialWithId = (id: number): MaterialInfo | undefined => byId.value.get(id);

/** Whether it is the material that is air in the world, and the eraser on a brush. */
export const isEmpty = ({ id }: MaterialInfo): boolean => id === emptyMaterialId;
export const isAiry = (material?: MaterialInfo): boolean =>
  material?.phase === "air" || material?.phase === "gas";

/** The materials that the player is offered to paint with. */
export const palette = computed(() => materials.value.filter((m) => m.in_palette && !isEmpty(m)));

/** Those that the palette shows as one entry with this one, such as the fans of each way. */
export const familyOf = (material: MaterialInfo): MaterialInfo[] =>
  material.family === "" ? [material] : palette.value.filter((m) => m.family === material.family);

/** The material that stands for this one on a shelf. */
export const entryOf = (material: MaterialInfo): MaterialInfo => familyOf(material)[0] ?? material;

/** The palette, with one entry for each family. */
export const entries = computed(() => palette.value.filter((m) => entryOf(m) === m));
