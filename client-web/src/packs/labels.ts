// What the form calls a pack's keys, and the server's complaints put in those words.

import { labelOf } from "../base/text";
import { readPack, rowAtLine } from "./text";

export const labels = {
  density: "Weight (water is 1000)",
  flow: "Runniness, %",
  "heated.into": "Melts or boils into",
  "heated.celsius": "Over, °C",
  "cooled.into": "Sets or freezes into",
  "cooled.celsius": "Under, °C",
  "fuel.into": "Burns to",
  "fuel.catches": "Catches, % a tick",
  "fuel.blast": "Blast, in cells",
  celsius: "Starts at, °C",
  description: "Description",
  with: "Touching",
  into: "It becomes",
  "with-into": "That becomes",
  percent: "% a tick",
};
export type Key = keyof typeof labels;

export interface Mistake {
  text: string;
  /** The name of the material, or the index of the reaction, that has it. */
  row?: string | number;
  keys: string[];
}

/** Where a complaint has a key, and not an English word that is spelt the same. */
const keysInComplaint = /^[\w.-]+(?= must be)|\b[a-z]+\.[a-z-]+|(?<=needs a )flow/g;

/** A complaint about what the form does not show keeps its line, which the text does show. */
export function inFormsWords(complaint: string, text: string): Mistake {
  const [, line, cause = ""] = /^line (\d+): (.*)/.exec(complaint) ?? [];
  const row = line === undefined ? undefined : rowAtLine(text, Number(line));
  const keys = cause.match(keysInComplaint) ?? [];
  const onForm = keys.every((key) => Object.hasOwn(labels, key));
  if (row === undefined || !onForm || (keys.length === 0 && typeof row === "string"))
    return { text: complaint, keys: [] };
  const words = cause
    .replace(/, or odds such as .*/, "")
    .replace(keysInComplaint, (key) => `“${labels[key as Key]}”`)
    .replace(`'${row}'`, "it");
  const actor = typeof row === "number" ? readPack(text)?.reaction[row]?.actor : row;
  const material = labelOf(String(actor)).toLowerCase();
  const place = typeof row === "number" ? `in a reaction of ${material}` : `for ${material}`;
  return { text: `${place}, ${words}`, row, keys };
}
