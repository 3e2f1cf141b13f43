// A log as a file for a spreadsheet.

import { csvFormatRows } from "d3-dsv";
import type { Log } from "./log";

/** A spreadsheet would run a label that starts like a formula. */
const asText = (label: string): string => (/^[=+\-@]/.test(label) ? `'${label}` : label);

export function csvOf({ times, series }: Log): Blob {
  const heading = ["Time (s)", ...series.map(({ name, unit }) => `${asText(name)} (${unit})`)];
  const rows = times.map((time, i) => [
    time.toFixed(2),
    ...series.map(({ values }) => String(values[i] ?? "")),
  ]);
  // Without the mark, Excel would not take it for UTF-8.
  return new Blob(["\ufeff", csvFormatRows([heading, ...rows]), "\n"], { type: "text/csv" });
}
