// The material table, as the core describes it.

import { cssColour } from "../profile";
import type { Core } from "./core";

export interface Material {
  id: number;
  name: string;
  category: string;
  description: string;
  colours: [string, string];
  inPalette: boolean;
}

export const eraserId = 0;

/** Every material, in the order of the palette. */
export function readMaterials(core: Core): Material[] {
  const { wasm } = core;
  return Array.from({ length: wasm.materials() }, (_, row) => {
    const id = wasm.material_at_row(row);
    return {
      id,
      name: core.text(wasm.material_name(id)),
      category: core.text(wasm.material_category(id)),
      description: core.text(wasm.material_description(id)),
      colours: [cssColour(wasm.material_colour(id, 0)), cssColour(wasm.material_colour(id, 1))],
      inPalette: wasm.material_in_palette(id) === 1,
    };
  });
}
