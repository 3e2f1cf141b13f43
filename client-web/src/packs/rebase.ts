// Brings into a draft what has been saved since it was begun: a three-way merge, value by value.

import { isTable } from "./rows";
import { pairOf, type Row, readPack, rewrite, sameJson, sectionsNotIn, type Value } from "./text";

type Side = Value | undefined;

/** Where both have changed a value, ours stands. What one has changed outlives the other's removal. */
function mergeValue(base: Side, ours: Side, theirs: Side, clash: () => void): Side {
  if (sameJson(ours, base)) return theirs;
  if (sameJson(theirs, base) || sameJson(theirs, ours)) return ours;
  if (isTable(ours) && isTable(theirs))
    return mergeTable(isTable(base) ? base : {}, ours, theirs, clash);
  clash();
  return ours ?? theirs;
}

function mergeTable(base: Row, ours: Row, theirs: Row, clash: (key: string) => void): Row {
  const merged = Object.keys({ ...ours, ...theirs }).map((key) => {
    const at = (table: Row): Side => (Object.hasOwn(table, key) ? table[key] : undefined);
    return [key, mergeValue(at(base), at(ours), at(theirs), () => clash(key))];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** A draft may have two reactions of one pair, by mistake, and must keep both. */
function byPair(reactions: Row[]): Row {
  const table: Row = {};
  for (const row of reactions) {
    let key = pairOf(row);
    while (key in table) key += "+";
    table[key] = row;
  }
  return table;
}

/** `clashes` are the materials of which both changed the same value. Null if any text is not TOML. */
export function rebase(
  baseText: string,
  draft: string,
  saved: string,
): { text: string; clashes: string[] } | null {
  if (draft === baseText) return { text: saved, clashes: [] };
  const [base, ours, theirs] = [baseText, draft, saved].map(readPack);
  if (!base || !ours || !theirs) return null;
  const clashes = new Set<string>();
  const material = mergeTable(base.material, ours.material, theirs.material, (name) =>
    clashes.add(name),
  );
  const ourReactions = byPair(ours.reaction);
  const theirReactions = byPair(theirs.reaction);
  const reactions = mergeTable(byPair(base.reaction), ourReactions, theirReactions, (pair) =>
    clashes.add(String(((ourReactions[pair] ?? theirReactions[pair]) as Row).actor)),
  );
  const text = rewrite(`${draft}\n${sectionsNotIn(ours, saved)}`, {
    material: material as Record<string, Row>,
    reaction: Object.values(reactions) as Row[],
  });
  return { text, clashes: [...clashes] };
}
