// Finds materials and tools by their names, their other names and their descriptions.

import type { MaterialInfo } from "generated/types";
import { entryOf, palette } from "../core/materials";
import type { ToolName } from "../state/state";
import { railTools, tools } from "../tools/list";
import type { ToolLook, ToolUse } from "../tools/tool";

/** A tool, or one of its uses. */
export interface FoundTool extends Omit<ToolLook, "key">, Partial<Pick<ToolUse, "choose">> {
  tool: ToolName;
}

/** In small letters without accents, and with one space round each word. */
function plain(text: string): string {
  const bare = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
  return ` ${bare} `.replace(/[\s\p{P}]+/gu, " ");
}

/** How well a thing answers to `query`, from 0 for its very name, or -1 if it does not at all. */
function rankOf(query: string, name: string, otherNames = "", about = ""): number {
  // A plural finds its singular, and an unfinished word what it begins.
  const start = query.trimEnd().replace(/(\S{3})s$/, "$1");
  const is = (text: string): boolean => [query, `${start} `].includes(plain(text));
  const all = plain(`${name} ${otherNames} ${about}`);
  return [
    is(name),
    otherNames.split(",").some(is),
    plain(name).startsWith(start),
    plain(name).includes(start),
    plain(otherNames).includes(start),
    plain(name).includes(start.trim()),
    start.split(" ").every((word) => all.includes(` ${word}`)),
    all.includes(start.trim()),
  ].indexOf(true);
}

/** The best first. Of a family there is only the member that answers best. */
export function search(typed: string): (MaterialInfo | FoundTool)[] {
  const query = plain(typed);
  if (query.trim() === "") return [];
  const names = [...railTools.map(({ name }) => name), "character" as const];
  const everyTool = names.flatMap((name): FoundTool[] =>
    [tools[name], ...(tools[name].uses ?? [])].map((it) => ({ ...it, tool: name })),
  );
  const found = [
    ...palette.value.map((it) => ({
      it,
      rank: rankOf(query, it.name, it.other_names, it.description),
    })),
    ...everyTool.map((it) => ({ it, rank: rankOf(query, it.label, it.otherNames, it.about) })),
  ]
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ it }) => it);
  const entry = (it: MaterialInfo | FoundTool): object => ("tool" in it ? it : entryOf(it));
  const entries = found.map(entry);
  return found.filter((it, i) => entries.indexOf(entry(it)) === i);
}
