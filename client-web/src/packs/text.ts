// Changes to the text of a pack that leave the rest of it, comments and all, as it was written.

import { keysThatNameMaterials } from "generated/types";
import { parse, stringify } from "smol-toml";

export type Value = string | number | boolean | Value[] | { [key: string]: Value };
export type Row = Record<string, Value>;

export interface Pack {
  material: Record<string, Row>;
  reaction: Row[];
}

const naming = new Set<string>([
  ...keysThatNameMaterials,
  "like",
  "actor",
  "with",
  "into",
  "with-into",
  "emits",
]);
const small = (name: string): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** Names of materials ignore case. `key` is the path to the value, such as "heated.into". */
function withSmallNames(value: Value, key: string): Value {
  if (Array.isArray(value)) return value.map((item) => withSmallNames(item, key));
  if (typeof value === "string") return naming.has(key) ? small(value) : value;
  if (typeof value !== "object" || value instanceof Date) return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([inner, item]) => [inner, withSmallNames(item, key ? `${key}.${inner}` : inner)]),
  );
}

/** Null if the text is not TOML. The server says what else is wrong with it. */
export function readPack(text: string): Pack | null {
  try {
    const { material = {}, reaction = [] } = parse(text);
    const fits =
      typeof material === "object" && !Array.isArray(material) && Array.isArray(reaction);
    if (!fits) return null;
    const named = Object.entries(material).map(([name, row]) => [
      small(name),
      withSmallNames(row as Value, ""),
    ]);
    return {
      material: Object.fromEntries(named),
      reaction: reaction.map((row) => withSmallNames(row as Value, "")),
    } as Pack;
  } catch {
    return null;
  }
}

function writePack({ material, reaction }: Partial<Pack>): string {
  const parts = [
    ...Object.entries(material ?? {}).map(([name, row]) =>
      stringify({ material: { [name]: row } }),
    ),
    ...(reaction ?? []).map((row) => stringify({ reaction: [row] })),
  ];
  return parts.map((part) => `${part.trim()}\n\n`).join("");
}

/** Splits TOML before each table header, which keeps the comments just above it. */
const sectionsOf = (text: string): string[] =>
  text.split(/^(?<!^\s*#.*\n)(?=(?:[ \t]*#.*\n)*[ \t]*\[)/m);

export const sameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b);
const commentsIn = (section: string): string => section.match(/^[ \t]*#.*\n/gm)?.join("") ?? "";

/** The text for `wanted`, in which each section that has not changed stands as it did. */
export function rewrite(text: string, wanted: Pack): string {
  const before = readPack(text);
  const materials = new Map(Object.entries(wanted.material));
  const reactions = [...wanted.reaction];
  const earlier = before?.reaction ?? [];
  let reactionsSeen = 0;
  const kept = sectionsOf(text).map((section) => {
    const held = readPack(section);
    const [name] = Object.keys(held?.material ?? {});
    if (name !== undefined) {
      const row = wanted.material[name];
      const first = materials.delete(name);
      if (sameJson(row, before?.material[name])) return section;
      const fresh = row && first ? writePack({ material: { [name]: row } }) : "";
      return row ? commentsIn(section) + fresh : "";
    }
    if (!held?.reaction[0]) return section;
    const inItsPlace = wanted.reaction[reactionsSeen++];
    const at = reactions.findIndex((row) => sameJson(row, held.reaction[0]));
    if (at >= 0) {
      reactions.splice(at, 1);
      return section;
    }
    // A reaction that has been edited keeps its place, and so its row of the form.
    if (!inItsPlace || earlier.some((row) => sameJson(row, inItsPlace))) return commentsIn(section);
    reactions.splice(reactions.indexOf(inItsPlace), 1);
    return commentsIn(section) + writePack({ reaction: [inItsPlace] });
  });
  const start = kept.join("").trimEnd();
  const rest = writePack({ material: Object.fromEntries(materials), reaction: reactions });
  const result = `${`${start}\n\n${rest}`.trim()}\n`;
  // TOML has other ways to say the same, such as dotted keys, which do not fall into sections.
  const read = readPack(result);
  const holds =
    read?.reaction.length === wanted.reaction.length && sameKeys(read.material, wanted.material);
  return holds ? result : writePack(wanted);
}

function sameKeys(a: object, b: object): boolean {
  return sameJson(Object.keys(a).sort(), Object.keys(b).sort());
}

/** A pack may have one reaction for each of these. */
export const pairOf = (row: Row): string => JSON.stringify([row.actor, row.with]);

/** The sections of `other`, comments and all, whose material or reaction `pack` lacks. */
export function sectionsNotIn(pack: Pack, other: string): string {
  const pairs = new Set(pack.reaction.map(pairOf));
  const isNew = (section: string): boolean => {
    const { material = {}, reaction = [] } = readPack(section) ?? {};
    return (
      Object.keys(material).some((name) => !Object.hasOwn(pack.material, name)) ||
      reaction.some((row) => !pairs.has(pairOf(row)))
    );
  };
  return sectionsOf(other).filter(isNew).join("");
}

/** The name of the material, or the index of the reaction, that a line is part of. The first is 1. */
export function rowAtLine(text: string, line: number): string | number | undefined {
  let [lines, reactions] = [0, 0];
  for (const section of sectionsOf(text)) {
    const held = readPack(section);
    lines += section.replace(/\n$/, "").split("\n").length;
    if (lines >= line) return held?.reaction[0] ? reactions : Object.keys(held?.material ?? {})[0];
    reactions += held?.reaction.length ?? 0;
  }
  return undefined;
}

/** Adds another pack's materials and reactions. Where both have one, this pack's stays. */
export function merge(text: string, other: string): string | null {
  const [ours, theirs] = [readPack(text), readPack(other)];
  if (text.trim() === "") return other;
  if (ours === null || theirs === null) return null;
  const pairs = new Set(ours.reaction.map(pairOf));
  return rewrite(text, {
    material: { ...theirs.material, ...ours.material },
    reaction: [...ours.reaction, ...theirs.reaction.filter((row) => !pairs.has(pairOf(row)))],
  });
}
