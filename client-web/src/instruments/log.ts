// Notes what the instruments read as the world's time passes, for the graph and its CSV file. It
// runs whether or not their panel is open. A world that is loaded or restored begins a new run.

import { effect, signal } from "@preact/signals";
import type { Rect } from "generated/types";
import type { Instruments } from "../core/instruments";
import { fetchCheckpoints } from "../history/checkpoints";
import { room, ui } from "../state/state";
import { everywhere } from "../view/camera";
import { keepNotebook, openNotebook } from "./notebook";
import {
  isFull,
  newRun,
  putRow,
  type Row,
  readCounts,
  readInstruments,
  type Series,
  thinned,
} from "./readings";

const pollMs = 50;
/** How often a world whose time stands still is read, since a stroke can change it. */
const stillMs = 250;
const keepMs = 5000;
/** The world on screen is a prediction, whose time may step back by less than this. */
const jitterSeconds = 1;
const maxAreas = 4;

export class Log {
  /** Goes up with each change. */
  readonly revision = signal(0);
  /** False while the browser will not store the readings. */
  readonly kept = signal(true);
  readonly notebook = openNotebook();
  /** What everything read last. */
  latest: Row = new Map();
  private readAt = 0;
  private unsaved = false;
  /** How many answers are awaited on whether the world is still the same one. */
  private checking = 0;

  constructor(private readonly instruments: Instruments) {
    effect(() => {
      void room.replacements.value;
      if (room.status.value === "connected") void this.checkWorld();
    });
    ui.countedArea.subscribe((cells) => cells && this.count(cells));
    setInterval(() => this.poll(), pollMs);
    setInterval(() => this.keep(), keepMs);
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => this.keep());
  }

  get seconds(): number {
    return this.notebook.run.times.at(-1) ?? 0;
  }

  /** The number of the area whose counts are listed, or 0 for the whole world. */
  get area(): number {
    return this.areaAt(ui.countedArea.value) ?? 0;
  }

  isGraphed({ key, unit }: Series): boolean {
    return (unit === "cells") === this.notebook.flipped.includes(key);
  }

  flip({ key }: Series): void {
    const { flipped } = this.notebook;
    this.notebook.flipped = flipped.includes(key)
      ? flipped.filter((other) => other !== key)
      : [...flipped, key];
    this.noteChange();
  }

  restart(): void {
    const { notebook } = this;
    if (notebook.run.times.length > 1) notebook.earlier = notebook.run;
    notebook.run = newRun();
    this.noteChange();
  }

  private areaAt(cells: Rect | null): number | undefined {
    const sides = ["left", "top", "right", "bottom"] as const;
    return this.notebook.areas.find((area) => sides.every((s) => area.cells[s] === cells?.[s]))
      ?.number;
  }

  /** Past the limit, the oldest area is counted no longer, and keeps the readings that it has. */
  private count(cells: Rect): void {
    if (this.areaAt(cells) !== undefined) return;
    const { areas } = this.notebook;
    const number = (areas.at(-1)?.number ?? 0) + 1;
    this.notebook.areas = [...areas, { number, cells }].slice(-maxAreas);
    this.noteChange();
  }

  /** It asks the history, since the world may have been replaced while the page was closed. */
  private async checkWorld(): Promise<void> {
    this.checking++;
    const checkpoints = await fetchCheckpoints().catch(() => []);
    this.checking--;
    const last = checkpoints.filter(({ occasion }) => ["loaded", "restored"].includes(occasion));
    const opened = last.pop()?.id ?? 0;
    if (opened <= this.notebook.opened) return;
    this.notebook.opened = opened;
    this.restart();
  }

  private poll(): void {
    if (ui.inPast.peek() || this.checking > 0 || room.status.peek() !== "connected") return;
    const { notebook } = this;
    const { times, interval } = notebook.run;
    const now = this.instruments.seconds;
    // A room forgets the time through which it rested, once it is unloaded.
    const slack = times.length > 1 ? jitterSeconds : 0;
    if (times.length === 0 || now - notebook.began < this.seconds - slack)
      notebook.began = now - this.seconds;
    const time = Math.round((now - notebook.began) * 1000) / 1000;
    if (times.length === 0 || Math.floor(time / interval) > Math.floor(this.seconds / interval)) {
      this.append(time);
    } else if (room.paused.peek() && performance.now() - this.readAt >= stillMs) {
      // A pause has one row, which follows whatever is set up or counted meanwhile.
      if (times.length > 1 && time > this.seconds) this.append(time);
      else this.record(times.length - 1, this.seconds);
    }
  }

  private append(time: number): void {
    const { notebook } = this;
    if (isFull(notebook.run)) notebook.run = thinned(notebook.run);
    this.record(notebook.run.times.length, time);
  }

  private record(index: number, time: number): void {
    // What is taken away before the world is started is no part of the run.
    if (index === 0) this.notebook.run = newRun();
    const { run, areas } = this.notebook;
    this.latest = new Map();
    readInstruments(run, this.instruments.signs(), this.latest);
    for (const { number, cells } of [{ number: 0, cells: everywhere }, ...areas])
      readCounts(run, number, this.instruments.countIn(cells), this.latest);
    putRow(run, index, time, this.latest);
    this.noteChange();
    this.readAt = performance.now();
  }

  private noteChange(): void {
    this.unsaved = true;
    this.readAt = 0;
    this.revision.value = this.revision.peek() + 1;
  }

  private keep(): void {
    if (!this.unsaved) return;
    this.unsaved = false;
    this.kept.value = keepNotebook(this.notebook);
  }
}

let log: Log | undefined;

/** The page's one log, which begins with the first call. */
export function logOf(instruments: Instruments): Log {
  log ??= new Log(instruments);
  return log;
}
