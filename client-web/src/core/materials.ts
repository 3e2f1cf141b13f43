// The material table, as the core describes it.

export interface Material {
  id: number;
  name: string;
  category: string;
  phase: string;
  description: string;
  /** The first and last shade, as 0xRRGGBB. */
  colours: [number, number];
  inPalette: boolean;
  reactsWith: string[];
}

export const eraserId = 0;

export function labelOf(name: string): string {
  const capitals = ["tnt", "led"].includes(name) ? 3 : 1;
  return name.slice(0, capitals).toUpperCase() + name.slice(capitals).replaceAll("-", " ");
}
