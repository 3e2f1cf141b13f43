// The core's client: it is handed the socket's messages, and keeps the world in step with the room.

import type { SessionExports } from "generated/exports";
import { Feed, normalTickUs, type Point, type Rect } from "generated/types";
import { Facade } from "./module";

export interface SessionCounters {
  connected: boolean;
  tick: number;
  feed: Feed;
  leadTicks: number;
  roundTripMs: number;
  repairs: number;
  workerSteps: number;
}

export class Session extends Facade<SessionExports> {
  get connected(): boolean {
    return this.exports.connected() === 1;
  }

  /** Whether update() should be called for every frame on screen. */
  get busy(): boolean {
    return this.exports.busy() === 1;
  }

  /** Whether the room has been silent for so long that the socket should be given up. */
  get timedOut(): boolean {
    return this.exports.timed_out() === 1;
  }

  /** Whether the room has yet to take some input or line of chat. */
  get delivering(): boolean {
    return this.exports.delivering() === 1;
  }

  get canDraw(): boolean {
    return this.exports.can_draw() === 1;
  }

  get paused(): boolean {
    return this.exports.paused() === 1;
  }

  /** How fast the room's clock goes, as a multiple of the normal speed. */
  get pace(): number {
    return normalTickUs / this.exports.tick_us();
  }

  /** Names the build of the page that the server now serves. */
  get serverBuild(): string {
    return this.wasm.text(this.exports.server_build());
  }

  setCredentials(text: string): void {
    this.wasm.writeText(text);
    this.exports.set_credentials();
  }

  /** The room sends no frames to a page that is not watching. */
  setWatching(watching: boolean): void {
    this.exports.set_watching(watching);
  }

  /** On the cells feed, the room sends these cells first and most often. */
  setView({ left, top, right, bottom }: Rect): void {
    this.exports.set_visible_cells(left, top, right, bottom);
  }

  socketOpened(): void {
    this.exports.socket_opened();
  }

  socketClosed(): void {
    this.exports.socket_closed();
  }

  /** The room has said not to come back: drawing stops, and what it has not applied is dropped. */
  turnedAway(): void {
    this.exports.turned_away();
    this.changed();
  }

  /** Whether a message must wait for loadRetiredPasses(). */
  lacksPassesFor(message: Uint8Array): boolean {
    if (this.wasm.extra !== null) return false;
    this.wasm.write(message);
    return this.exports.brings_old_rules() === 1;
  }

  loadRetiredPasses(): Promise<void> {
    return this.wasm.loadExtra();
  }

  /** Returns what is wrong with the message, or "". */
  receive(message: Uint8Array): string {
    this.wasm.write(message);
    return this.wasm.text(this.exports.receive());
  }

  /** Passes each waiting message to `send`, which must not keep the bytes. */
  sendOutgoing(send: (message: Uint8Array<ArrayBuffer>) => void): void {
    for (let next = this.exports.next_outgoing(); next > 0; next = this.exports.next_outgoing()) {
      send(this.wasm.binary(next));
    }
  }

  /** Applies the frames that are due, and if it is `forScreen`, predicts. Returns what went wrong, or "". */
  update(forScreen: boolean): string {
    return this.wasm.text(this.exports.update(forScreen));
  }

  /** The world must be ready. */
  counters(): SessionCounters {
    return {
      connected: this.connected,
      tick: this.exports.confirmed_tick(),
      feed: this.exports.current_feed() === Feed.stepped ? "stepped" : "cells",
      leadTicks: this.exports.lead_ticks(),
      roundTripMs: this.exports.round_trip_us() / 1000,
      repairs: this.exports.repairs(),
      workerSteps: this.exports.worker_steps(),
    };
  }

  /** The confirmed world's checksum. The world must be ready. */
  confirmedHash(): string {
    return this.wasm.text(this.exports.confirmed_hash());
  }

  /** Damages a cell of the confirmed world, so that a test can watch it being repaired. */
  corrupt({ x, y }: Point): void {
    this.exports.corrupt(x, y);
    this.changed();
  }
}
