// All that the instruments have of a room, and how the browser keeps that through a reload.

import type { Rect } from "generated/types";
import { site } from "../base/site";
import { forget, keysUnder, recall, recallJson, remember } from "../base/storage";
import { newRun, type Run, thinned } from "./readings";
import { notebookPrefix } from "./wanted";

export interface Notebook {
  version: 1;
  savedAt: number;
  /** The checkpoint at which the world was last loaded or restored, or 0. */
  opened: number;
  /** The world's time at which the run began, in seconds. */
  began: number;
  run: Run;
  /** The last run that had readings before this one. */
  earlier: Run | null;
  /** Those that are being counted. */
  areas: { number: number; cells: Rect }[];
  /** The keys of series whose checkbox is not at its default: on for instruments, off for counts. */
  flipped: string[];
}

/** Together they leave most of the browser's storage to keys and stamps. */
const maxLetters = 300_000;
const maxLettersOfOthers = 900_000;
const key = notebookPrefix + site.room;

const isRun = (run: Run | null | undefined): boolean =>
  Array.isArray(run?.times) &&
  run.interval > 0 &&
  Array.isArray(run.series) &&
  run.series.every((series) => series?.values?.length === run.times.length);

/** Other rooms' notebooks go, the oldest first, until the rest are within their limit. */
function makeSpace(): void {
  const others = keysUnder(notebookPrefix)
    .map((room) => notebookPrefix + room)
    .filter((other) => other !== key)
    .map((name) => ({ name, savedAt: recallJson<Partial<Notebook>>(name, {}).savedAt ?? 0 }));
  let letters = 0;
  for (const { name } of others.sort((a, b) => b.savedAt - a.savedAt)) {
    letters += recall(name)?.length ?? 0;
    if (letters > maxLettersOfOthers) forget(name);
  }
}

export function openNotebook(): Notebook {
  makeSpace();
  const blank: Notebook = {
    version: 1,
    savedAt: 0,
    opened: 0,
    began: 0,
    run: newRun(),
    earlier: null,
    areas: [],
    flipped: [],
  };
  const kept = { ...blank, ...recallJson<Partial<Notebook>>(key, {}) };
  const whole =
    kept.version === 1 &&
    Number.isFinite(kept.began) &&
    isRun(kept.run) &&
    (kept.earlier === null || isRun(kept.earlier)) &&
    Array.isArray(kept.flipped) &&
    Array.isArray(kept.areas) &&
    kept.areas.every((area) => area?.cells);
  return whole ? kept : blank;
}

/** One that is too large is kept with fewer readings. Returns whether the browser took it. */
export function keepNotebook(notebook: Notebook): boolean {
  let { run, earlier } = notebook;
  while (true) {
    const text = JSON.stringify({ ...notebook, run, earlier, savedAt: Date.now() });
    if (text.length <= maxLetters) return remember(key, text);
    if (earlier !== null && earlier.times.length > run.times.length / 2) {
      earlier = earlier.times.length > 1 ? thinned(earlier) : null;
    } else if (run.times.length > 1) run = thinned(run);
    else return false;
  }
}
