// One run's readings: a table with a row for each time, and a column for each instrument and for
// each material in each place that is counted.

import type { MaterialCount, Point, SignInfo } from "generated/types";
import { labelOf } from "../base/text";

export type Unit = "°C" | "atm" | "cells";

export interface Series {
  /** It stays the same when an instrument is moved or labelled. */
  key: string;
  name: string;
  unit: Unit;
  /** One for each of the run's times. Null where nothing was measuring it. */
  values: (number | null)[];
  /** For an instrument: where it last stood, and its label. */
  sign?: { at: Point; text: string };
  /** For a count: the number of its area, or 0 for the whole world. */
  area?: number;
}

export interface Run {
  /** In seconds of the world's time since the run began. */
  times: number[];
  /** The seconds between readings. */
  interval: number;
  series: Series[];
}

/** What each series that is being measured reads at one moment, by its key. */
export type Row = Map<string, number>;

const firstIntervalSeconds = 0.25;
const maxReadings = 2400;

export const newRun = (): Run => ({ times: [], interval: firstIntervalSeconds, series: [] });

/** The run with every other reading dropped, which goes on at half the rate. */
export function thinned({ times, interval, series }: Run): Run {
  const halved = <T>(list: T[]): T[] => list.filter((_, i) => i % 2 === 0);
  return {
    times: halved(times),
    interval: 2 * interval,
    series: series.map((one) => ({ ...one, values: halved(one.values) })),
  };
}

export const isFull = ({ times }: Run): boolean => times.length >= maxReadings;

export function putRow(run: Run, index: number, time: number, row: Row): void {
  run.times[index] = time;
  for (const { key, values } of run.series) values[index] = row.get(key) ?? values[index] ?? null;
}

const unitOf = ({ kind }: SignInfo): Unit => (kind === "gauge" ? "atm" : "°C");
const isInstrument = ({ kind }: SignInfo): boolean => kind === "thermometer" || kind === "gauge";

/**
 * Signs have no identity: dragging one takes it down and puts up another. So an instrument goes on
 * with the series of its place, or else with one of its label that no other instrument has.
 */
export function readInstruments(run: Run, signs: SignInfo[], row: Row): void {
  const free = new Set(run.series.filter(({ sign }) => sign !== undefined).reverse());
  const take = (sign: SignInfo, fits: (old: NonNullable<Series["sign"]>) => boolean) => {
    const series = [...free].find((one) => one.unit === unitOf(sign) && one.sign && fits(one.sign));
    if (series) free.delete(series);
    return series;
  };
  const instruments = signs.filter(isInstrument);
  const unmoved = instruments.map((sign) =>
    take(sign, ({ at }) => at.x === sign.at.x && at.y === sign.at.y),
  );
  for (const [i, sign] of instruments.entries()) {
    const { at, kind, text, reads, thousandths } = sign;
    let series = unmoved[i] ?? take(sign, (old) => old.text === text);
    if (series === undefined) {
      const key = `sign ${run.series.filter((one) => one.sign).length}`;
      series = { key, name: "", unit: unitOf(sign), values: run.times.map(() => null) };
      run.series.push(series);
    }
    series.name = text || `${labelOf(kind)} at ${at.x}, ${at.y}`;
    series.sign = { at, text };
    if (reads) row.set(series.key, thousandths / 1000);
  }
}

export function readCounts(run: Run, area: number, counts: MaterialCount[], row: Row): void {
  const known = run.series.filter((series) => series.area === area);
  for (const { key } of known) row.set(key, 0);
  for (const { material, cells } of counts) {
    const key = `count ${area} ${material}`;
    if (!row.has(key)) {
      // There was none of it for as long as the area has been counted.
      const values = run.times.map((_, i) => (area > 0 && known[0]?.values[i] == null ? null : 0));
      const name = labelOf(material) + (area > 0 ? ` in area ${area}` : "");
      run.series.push({ key, name, unit: "cells", values, area });
    }
    row.set(key, cells);
  }
}
