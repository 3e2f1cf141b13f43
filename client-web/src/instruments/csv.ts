// A run's readings as a file for a spreadsheet.

import { dsvFormat } from "d3-dsv";
import type { Run } from "./readings";

/**
 * Guards against formula injection. A spreadsheet that expects another separator ignores our quotes,
 * so a formula is escaped after each possible separator, and not only at the start of a label.
 */
const asText = (label: string): string =>
  label.replace(/((?:^|[,;\t])[\s"]*)([=+\-@＝＋－＠])/g, "$1'$2");

/** Spreadsheets split on a semicolon where the comma is the decimal mark, and in Switzerland. */
function marksOf(language: string): { decimal: string; separator: string } {
  const decimal = (0.5).toLocaleString(language).includes(",") ? "," : ".";
  return { decimal, separator: decimal === "," || /-(CH|LI)\b/i.test(language) ? ";" : "," };
}

export function csvOf({ times, series }: Run): Blob {
  const { decimal, separator } = marksOf(navigator.language);
  const heading = ["Time (s)", ...series.map(({ name, unit }) => `${asText(name)} (${unit})`)];
  const rows = times.map((time, i) =>
    [time.toFixed(2), ...series.map(({ values }) => String(values[i] ?? ""))].map((number) =>
      number.replace(".", decimal),
    ),
  );
  const text = dsvFormat(separator).formatRows([heading, ...rows]);
  // Without a byte order mark, Excel would not take it for UTF-8.
  return new Blob(["\ufeff", text, "\n"], { type: "text/csv" });
}
