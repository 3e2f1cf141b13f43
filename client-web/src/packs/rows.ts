// The values in a pack's rows, by keys such as "heated.into", and taking a material out of them all.

import { keysThatNameMaterials } from "generated/types";
import type { Pack, Row, Value } from "./text";

/** What a material does not get from the one that it is like. */
const uninherited = ["category", "description", "family", "in-palette"];

export const isTable = (value: Value | undefined): value is Row =>
  typeof value === "object" && !Array.isArray(value);

export function valueAt(row: Row | undefined, key: string): Value | undefined {
  const [outer = "", inner] = key.split(".");
  const value = row?.[outer];
  return inner === undefined ? value : (value as Row | undefined)?.[inner];
}

/** With no value, the key is taken out. */
export function withValue(row: Row, key: string, value?: Value): Row {
  const [outer = "", inner] = key.split(".");
  const table = row[outer];
  const changed = inner ? withValue(isTable(table) ? table : {}, inner, value) : value;
  const { [outer]: _, ...others } = row;
  return changed === undefined ? others : { ...row, [outer]: changed };
}

/** A row that is like `parent`, with all that it had from that written out in itself. */
function standingAlone({ like: _, ...own }: Row, parent: Row): Row {
  const row = Object.fromEntries(
    Object.entries(parent).filter(([key]) => !uninherited.includes(key)),
  );
  for (const [key, value] of Object.entries(own)) {
    const inherited = row[key];
    row[key] = isTable(inherited) && isTable(value) ? { ...inherited, ...value } : value;
  }
  return row;
}

/** A name or a list of them, without this one. Undefined if that leaves none. */
function omitting(value: Value | undefined, name: string): Value | undefined {
  if (!Array.isArray(value)) return value === name ? undefined : value;
  const others = value.filter((each) => each !== name);
  return others.length > 0 || value.length === 0 ? others : undefined;
}

function forgetting(row: Row, name: string): Row {
  return keysThatNameMaterials.reduce((changed, key) => {
    const value = valueAt(changed, key);
    if (![value].flat().includes(name)) return changed;
    // The temperature of a change means nothing without what it leads to.
    const whole = /^(heated|cooled)\.into$/.exec(key)?.[1];
    return withValue(changed, whole ?? key, omitting(value, name));
  }, row);
}

/**
 * Takes out a material and its reactions. Those that started like it stay as they are. If it is
 * `builtIn`, that only undoes the pack's changes, and others may go on naming it.
 */
export function without(pack: Pack, name: string, builtIn: boolean): Pack {
  const { [name]: removed = {}, ...others } = pack.material;
  const parent = builtIn ? { like: name, ...removed } : removed;
  const material = Object.entries(others).map(([other, row]): [string, Row] => {
    const alone = row.like === name ? standingAlone(row, parent) : row;
    return [other, builtIn ? alone : forgetting(alone, name)];
  });
  const reaction = pack.reaction.flatMap((row) => {
    if (builtIn) return row.actor === name ? [] : [row];
    const [actor, partner] = [omitting(row.actor, name), omitting(row.with, name)];
    const makesIt = row.into === name || row["with-into"] === name || row.emits === name;
    return actor && partner && !makesIt ? [{ ...row, actor, with: partner }] : [];
  });
  return { material: Object.fromEntries(material), reaction };
}
