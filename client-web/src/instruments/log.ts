// Notes what the instruments read as the world's time passes, for the graph and its CSV file.

import { signal } from "@preact/signals";
import type { MaterialCount } from "generated/types";
import { labelOf } from "../base/text";
import type { Instruments } from "../core/instruments";
import { ui } from "../state/state";

export type Unit = "°C" | "atm" | "cells";

export interface Series {
  name: string;
  unit: Unit;
  /** One for each of the log's times. Undefined where its instrument did not exist. */
  values: (number | undefined)[];
}

const pollMs = 50;
const firstIntervalSeconds = 0.25;
/** Past this many, every other reading is dropped, and they are taken half as often. */
const maxReadings = 2400;
const everywhere = { left: 0, top: 0, right: 1 << 16, bottom: 1 << 16 };

export class Log {
  /** Goes up with each change. */
  readonly revision = signal(0);
  /** In seconds of the world's time since the log began. */
  times: number[] = [];
  counts: MaterialCount[] = [];
  private readonly all = new Map<string, Series>();
  private began = 0;
  private lastPolled = 0;
  private countedAt = 0;
  private interval = firstIntervalSeconds;

  constructor(private readonly instruments: Instruments) {
    ui.countedArea.subscribe(() => this.restart());
    setInterval(() => this.poll(), pollMs);
  }

  get series(): Series[] {
    return [...this.all.values()];
  }

  get seconds(): number {
    return this.times.at(-1) ?? 0;
  }

  restart(): void {
    this.times = [];
    this.all.clear();
    this.interval = firstIntervalSeconds;
    this.began = this.instruments.seconds;
    this.read(0);
  }

  private poll(): void {
    if (ui.inPast.peek()) return;
    const now = this.instruments.seconds - this.began;
    if (Math.floor(now / this.interval) > Math.floor(this.seconds / this.interval)) this.read(now);
    else if (ui.instrumentsOpen.peek() && now === this.lastPolled) this.count();
    this.lastPolled = now;
  }

  /** Goes by the wall clock, since a stroke can change the counts while the world is paused. */
  private count(): void {
    if (performance.now() - this.countedAt < 1000 * firstIntervalSeconds) return;
    this.countedAt = performance.now();
    this.counts = this.instruments.countIn(ui.countedArea.peek() ?? everywhere);
    for (const { material } of this.counts) {
      if (!this.all.has(material))
        this.all.set(material, {
          name: labelOf(material),
          unit: "cells",
          values: this.times.map(() => 0),
        });
    }
    this.revision.value++;
  }

  private read(time: number): void {
    if (this.times.length >= maxReadings) this.thin();
    const index = this.times.push(time) - 1;
    const note = (key: string, name: string, unit: Unit, value: number): void => {
      const series = this.all.get(key) ?? {
        name,
        unit,
        values: Array(index).fill(unit === "cells" ? 0 : undefined),
      };
      series.values[index] = value;
      this.all.set(key, { ...series, name });
    };
    for (const series of this.all.values()) if (series.unit === "cells") series.values[index] = 0;
    for (const { at, kind, text, reads, thousandths } of this.instruments.signs()) {
      if (!reads || (kind !== "thermometer" && kind !== "gauge")) continue;
      const place = `${labelOf(kind)} at ${at.x}, ${at.y}`;
      note(place, text || place, kind === "gauge" ? "atm" : "°C", thousandths / 1000);
    }
    this.counts = this.instruments.countIn(ui.countedArea.peek() ?? everywhere);
    for (const { material, cells } of this.counts)
      note(material, labelOf(material), "cells", cells);
    this.revision.value++;
  }

  private thin(): void {
    const halved = <T>(list: T[]): T[] => Array.from(list).filter((_, i) => i % 2 === 0);
    this.times = halved(this.times);
    for (const series of this.all.values()) series.values = halved(series.values);
    this.interval *= 2;
  }
}
