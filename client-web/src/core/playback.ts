// Plays a replay: a checkpoint of the room's past, or a published work. While one is open, it is the
// world on screen. A worker steps it, and the page has a mirror of that world.

import type { PlaybackExports } from "generated/exports";
import { Facade } from "./module";
import { Thread } from "./thread";

export interface SeekMessage {
  /** A file to play from now on. */
  replay?: Uint8Array;
  ticks: number;
}

/** Wait for each call of open() or seek() to end before making the next. */
export class Playback extends Facade<PlaybackExports> {
  private thread: Thread<SeekMessage> | null = null;
  private closed = true;
  private waiting: { resolve(arrived: boolean): void; reject(error: Error): void } | null = null;

  /** Shows the start of a replay file. Fails if it cannot be played. */
  async open(replay: Uint8Array): Promise<void> {
    this.thread ??= new Thread(
      "playback.js",
      this.wasm,
      (answer) => this.show(answer),
      (reason) => {
        this.thread = null;
        this.waiting?.reject(new Error(reason));
      },
    );
    this.closed = false;
    await this.wasm.loadExtra();
    if (!this.closed) await this.ask({ replay, ticks: 0 });
  }

  /** False if the checkpoint was recorded under other rules, and only its keyframe can be shown. */
  get exact(): boolean {
    return this.exports.playback_is_exact() === 1;
  }

  /** How many ticks of the room's clock lie between the checkpoint and what is shown. */
  get elapsedTicks(): number {
    return this.exports.playback_elapsed_ticks();
  }

  /** Steps for a while towards `ticks` after the checkpoint. Gives whether it has arrived. */
  seek(ticks: number): Promise<boolean> {
    return this.ask({ ticks });
  }

  close(): void {
    this.closed = true;
    this.thread?.end();
    this.thread = null;
    this.waiting?.resolve(false);
    this.exports.close_playback();
    this.changed();
  }

  private ask(message: SeekMessage): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.thread ? this.thread.send(message) : reject(new Error("it is not open"));
    });
  }

  private show(answer: Uint8Array): void {
    // This may grow the memory, so it comes before the heap is looked at.
    const address = this.exports.playback_buffer(answer.length);
    this.wasm.heap.set(answer, address);
    const error = this.wasm.text(this.exports.show_playback());
    this.changed();
    if (error !== "") this.waiting?.reject(new Error(error));
    else this.waiting?.resolve(this.exports.playback_has_arrived() === 1);
  }
}
