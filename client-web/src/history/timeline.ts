// Looking at the room's past, privately. The server gives a checkpoint with its journal, and the
// playback steps from there to the moment wanted.

import { batch, computed, signal } from "@preact/signals";
import type { Checkpoint } from "generated/answers";
import { ticksPerSecond } from "generated/types";
import type { Playback } from "../core/playback";
import { api, reasonOf, thisRoom } from "../net/api";
import { toast, turnedAway, ui } from "../state/state";
import { fetchCheckpoints, type Moment } from "./checkpoints";

/** How long the timeline stays on each checkpoint before its journal, even if that is empty. */
const dwellTicks = 30;
const filesCached = 40;
const refreshMs = 2000;
const minLapseSpeed = 4;
const longestLapseMs = 25_000;
const ticksPerMs = ticksPerSecond / 1000;

/** A checkpoint with its place on the timeline. */
export interface Stop extends Checkpoint {
  /** The position at which it begins. */
  from: number;
}

export class Timeline {
  readonly stops = signal<Stop[]>([]);
  /** In ticks from the start of the timeline. */
  readonly position = signal(0);
  readonly playing = signal(false);
  /** False if this part was recorded under other rules, and only checkpoints can be shown. */
  readonly exact = signal(true);
  /** Whether what is on screen is the moment at `position`. */
  readonly arrived = signal(false);
  readonly end = computed(() => {
    const last = this.stops.value.at(-1);
    return last ? last.from + dwellTicks + last.ticks : 0;
  });
  /** The checkpoint that `position` is played from. */
  readonly stop = computed(() =>
    this.stops.value.filter((s) => s.from <= this.position.value).pop(),
  );

  /** When what is on screen happened, in seconds since 1970. */
  readonly time = signal(0);

  /** Fetched checkpoints, by id. `ticks` is how long each one's journal was at the time. */
  private readonly files = new Map<number, { bytes: Uint8Array; ticks: number }>();
  /** The checkpoint that the core has open, and how far that can play. */
  private opened: Moment | null = null;
  /** The last moment that was on screen. */
  private shown: Moment | null = null;
  private working = false;
  /** Counts, by which what comes back from the playback is known to be out of date. */
  private moves = 0;
  private closings = 0;
  private refreshTimer = 0;
  /** When `stops` was asked for, so that a slow answer does not replace a later one. */
  private listedAt = 0;

  constructor(private readonly playback: Playback) {
    turnedAway.subscribe((away) => away && ui.inPast.peek() && this.close());
  }

  /** Opens the timeline at a moment, or by default at the latest. */
  async open(moment?: Moment): Promise<void> {
    await this.refresh();
    if (this.stops.value.length === 0) {
      toast("There is no history yet. It starts with the first stroke.");
      return;
    }
    ui.inPast.value = true;
    this.goTo(moment ? this.positionOf(moment) : this.end.value);
    if (
      moment &&
      !this.stops.value.some(({ id, ticks }) => id === moment.checkpoint && ticks >= moment.ticks)
    )
      toast("That moment is no longer kept. This is the nearest one that is.");
    clearInterval(this.refreshTimer);
    this.refreshTimer = setInterval(() => {
      if (!document.hidden) this.refresh().catch(() => {});
    }, refreshMs);
  }

  /** Takes in what has happened since, and stays on the same moment. */
  async refresh(): Promise<void> {
    const askedAt = performance.now();
    const checkpoints = await fetchCheckpoints();
    if (askedAt < this.listedAt) return;
    this.listedAt = askedAt;
    const moment = this.moment();
    const into = this.position.value - (this.stop.value?.from ?? 0);
    let from = 0;
    batch(() => {
      this.stops.value = checkpoints.map((checkpoint) => {
        const stop = { ...checkpoint, from };
        from += dwellTicks + checkpoint.ticks + 1;
        return stop;
      });
      if (!ui.inPast.value) return;
      const same = this.stops.value.find(({ id }) => id === moment.checkpoint);
      if (same && moment.ticks <= same.ticks) this.position.value = same.from + into;
      else this.goTo(this.positionOf(moment), this.playing.value);
    });
  }

  close(): void {
    clearInterval(this.refreshTimer);
    ui.inPast.value = false;
    this.playing.value = this.arrived.value = false;
    this.files.clear();
    this.closings++;
    this.opened = this.shown = null;
    this.playback.close();
  }

  /** The moment at `position`, which is the one on screen only once the timeline has `arrived`. */
  moment(): Moment {
    const { id = 0, from = 0 } = this.stop.value ?? {};
    return {
      checkpoint: id,
      ticks: Math.max(0, Math.floor(this.position.value) - from - dwellTicks),
    };
  }

  goTo(position: number, playing = false): void {
    this.position.value = Math.max(0, Math.min(position, this.end.value));
    this.playing.value = playing;
    this.arrived.value = false;
    this.moves++;
    if (!this.working) void this.follow();
  }

  togglePlay(): void {
    const atEnd = this.position.value >= this.end.value;
    this.goTo(atEnd && !this.playing.value ? 0 : this.position.value, !this.playing.value);
  }

  /** The place of a moment, or if that has been thinned away, of the nearest before it. */
  private positionOf({ checkpoint, ticks }: Moment): number {
    const stop = this.stops.value.filter(({ id }) => id <= checkpoint).pop();
    if (stop === undefined) return 0;
    const played = stop.id === checkpoint ? Math.min(ticks, stop.ticks) : stop.ticks;
    return stop.from + (played > 0 ? dwellTicks + played : 0);
  }

  /** Loads and steps until the screen shows `position`, which may move meanwhile. */
  private async follow(): Promise<void> {
    this.working = true;
    while (ui.inPast.value && (this.playing.value || !this.arrived.value)) {
      const moment = this.moment();
      const { opened } = this;
      try {
        if (moment.checkpoint === opened?.checkpoint && moment.ticks <= opened.ticks)
          await this.showFrame(moment);
        else await this.load(moment);
      } catch (error) {
        toast(`That moment cannot be shown: ${reasonOf(error)}.`);
        this.fallBack();
      }
    }
    this.working = false;
  }

  /** Puts the controls back on the last moment that was shown, or failing that, leaves the past. */
  private fallBack(): void {
    const { shown } = this;
    this.shown = null;
    if (shown === null) this.close();
    else this.goTo(this.positionOf(shown));
  }

  private async showFrame(moment: Moment): Promise<void> {
    const began = performance.now();
    const { moves } = this;
    const [arrived] = await Promise.all([
      this.playback.seek(moment.ticks),
      new Promise(requestAnimationFrame),
    ]);
    if (!ui.inPast.value || this.opened === null) return;
    this.arrived.value = arrived && moves === this.moves;
    this.shown = moment;
    this.time.value = (this.stop.value?.at ?? 0) + this.playback.elapsedTicks / ticksPerSecond;
    if (!this.playing.value) return;
    const pace = Math.max(minLapseSpeed * ticksPerMs, this.end.value / longestLapseMs);
    const next = this.position.value + pace * Math.min(performance.now() - began, 100);
    this.goTo(next, next < this.end.value);
  }

  private async load({ checkpoint, ticks }: Moment): Promise<void> {
    let file = this.files.get(checkpoint);
    if (file === undefined || file.ticks < ticks) {
      const known = this.stop.value?.ticks ?? 0;
      const response = await api(`${thisRoom}/history/${checkpoint}`);
      file = { bytes: new Uint8Array(await response.arrayBuffer()), ticks: known };
    }
    if (!ui.inPast.value) return;
    this.opened = null;
    const { closings } = this;
    await this.playback.open(file.bytes);
    if (closings !== this.closings) return;
    this.opened = { checkpoint, ticks: file.ticks };
    this.exact.value = this.playback.exact;
    this.files.delete(checkpoint);
    this.files.set(checkpoint, file);
    for (const old of [...this.files.keys()].slice(0, -filesCached)) this.files.delete(old);
  }
}
