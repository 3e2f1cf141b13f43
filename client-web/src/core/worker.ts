// The thread that takes the room's steps while they are dear, so that the page's own is left to
// predict and draw. If it fails, the page takes them all.

import type { WorkerExports } from "generated/exports";
import { Facade } from "./module";
import { Thread } from "./thread";

export interface JobMessage {
  job: Uint8Array;
}

export class StepWorker extends Facade<WorkerExports> {
  private thread: Thread<JobMessage> | null = null;

  /** Calls `answered` whenever the core has been given an answer. */
  start(answered: () => void): void {
    const receive = (answer: Uint8Array): void => {
      // This may grow the memory, so it comes before the heap is looked at.
      const address = this.exports.receive_answer(answer.length);
      this.wasm.heap.set(answer, address);
      answered();
    };
    const fail = (reason: string): void => {
      console.warn(`Sandlot: stepping without a worker: ${reason}`);
      this.exports.set_has_worker(false);
    };
    this.thread = new Thread("steps.js", this.wasm, receive, fail);
    this.exports.set_has_worker(true);
  }

  /** Call it after each update of the session. */
  sendJob(): void {
    const length = this.exports.take_job();
    if (length === 0) return;
    const job = this.wasm.binary(length).slice();
    this.thread?.send({ job }, job.buffer);
  }
}
