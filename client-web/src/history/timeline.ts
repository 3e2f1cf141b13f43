// Looking at the room's past, privately. The server gives a checkpoint with its journal, and the
// core steps from there to the moment wanted.

import { computed, signal } from "@preact/signals";
import { decompress } from "fzstd";
import type { Game } from "../game";
import { api, reasonOf, thisRoom } from "../net/api";
import { toast, ui } from "../state";
import { type Checkpoint, fetchCheckpoints, type Moment } from "./checkpoints";

/** The length, in ticks, that a checkpoint has on the line even with no journal. */
const dwell = 30;
const replayHeaderBytes = 17;
const filesCached = 40;
const minLapseSpeed = 4;
const longestLapseMs = 25_000;
const ticksPerMs = 0.06;

export interface Stop extends Checkpoint {
  /** Where it begins on the line. */
  from: number;
}

export class Timeline {
  readonly stops = signal<Stop[]>([]);
  readonly position = signal(0);
  readonly playing = signal(false);
  /** False where the rules have changed since, and only checkpoints can be shown. */
  readonly exact = signal(true);
  /** Whether what is on screen is the moment at `position`. */
  readonly arrived = signal(false);
  readonly end = computed(() => {
    const last = this.stops.value.at(-1);
    return last ? last.from + dwell + last.ticks : 0;
  });
  readonly stop = computed(() =>
    this.stops.value.filter((s) => s.from <= this.position.value).pop(),
  );

  private readonly files = new Map<number, Uint8Array>();
  private opened: number | null = null;
  private working = false;

  constructor(private readonly game: Game) {}

  async open(): Promise<void> {
    await this.refresh();
    if (this.stops.value.length === 0) {
      toast("There is no history yet. It starts with the first stroke.");
      return;
    }
    ui.inPast.value = true;
    this.goTo(this.end.value);
  }

  async refresh(): Promise<void> {
    let from = 0;
    this.files.clear();
    this.opened = null;
    this.stops.value = (await fetchCheckpoints()).map((checkpoint) => {
      const stop = { ...checkpoint, from };
      from += dwell + checkpoint.ticks + 1;
      return stop;
    });
  }

  close(): void {
    ui.inPast.value = false;
    this.playing.value = false;
    this.files.clear();
    this.opened = null;
    this.game.act((wasm) => wasm.close_past());
  }

  moment(): Moment {
    const { id = 0, from = 0 } = this.stop.value ?? {};
    return { checkpoint: id, ticks: Math.max(0, Math.floor(this.position.value) - from - dwell) };
  }

  goTo(position: number, playing = false): void {
    this.position.value = Math.max(0, Math.min(position, this.end.value));
    this.playing.value = playing;
    this.arrived.value = false;
    if (!this.working) void this.follow();
  }

  togglePlay(): void {
    const atEnd = this.position.value >= this.end.value;
    this.goTo(atEnd && !this.playing.value ? 0 : this.position.value, !this.playing.value);
  }

  private async follow(): Promise<void> {
    this.working = true;
    try {
      while (ui.inPast.value && (this.playing.value || !this.arrived.value)) {
        const { checkpoint, ticks } = this.moment();
        if (checkpoint === this.opened) await this.showFrame(ticks);
        else await this.load(checkpoint);
      }
    } catch (error) {
      this.playing.value = false;
      toast(`That moment cannot be shown: ${reasonOf(error)}.`);
    }
    this.working = false;
  }

  private async showFrame(ticks: number): Promise<void> {
    const began = performance.now();
    this.game.act((wasm) => {
      this.arrived.value = wasm.seek_past(ticks) === 1;
    });
    await new Promise(requestAnimationFrame);
    if (!this.playing.value) return;
    const pace = Math.max(minLapseSpeed * ticksPerMs, this.end.value / longestLapseMs);
    const next = this.position.value + pace * Math.min(performance.now() - began, 100);
    this.goTo(next, next < this.end.value);
  }

  private async load(id: number): Promise<void> {
    const { core } = this.game;
    const file =
      this.files.get(id) ??
      new Uint8Array(await (await api(`${thisRoom}/history/${id}`)).arrayBuffer());
    if (!ui.inPast.value) return;
    this.files.set(id, file);
    for (const old of [...this.files.keys()].slice(0, -filesCached)) this.files.delete(old);
    core.write(decompress(file.subarray(replayHeaderBytes)));
    const error = core.text(core.wasm.open_past());
    if (error !== "") throw new Error(error);
    this.opened = id;
    this.exact.value = core.wasm.past_is_exact() === 1;
  }
}
