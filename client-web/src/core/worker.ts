// The thread that takes the room's steps while they are dear, so that the page's own is left to
// predict and draw. Without it, as when it fails to load, the page takes them all.

import type { WorkerExports } from "generated/exports";
import { Facade } from "./module";

export interface JobMessage {
  job: Uint8Array;
  /** The memory of an earlier answer. To use it again is much quicker than to allocate more. */
  spare: ArrayBuffer | undefined;
}

export class StepWorker extends Facade<WorkerExports> {
  private worker: Worker | null = null;
  private readonly spares: ArrayBuffer[] = [];

  /** Calls `answered` whenever the core has been given an answer. */
  start(url: string, answered: () => void): void {
    const worker = new Worker(url);
    this.worker = worker;
    worker.onmessage = ({ data: answer }: MessageEvent<Uint8Array<ArrayBuffer> | null>) => {
      if (answer === null) return this.exports.set_has_worker(true);
      // This may grow the memory, so it comes before the heap is looked at.
      const address = this.exports.receive_answer(answer.length);
      this.wasm.heap.set(answer, address);
      this.spares.push(answer.buffer);
      answered();
    };
    worker.onerror = () => {
      worker.terminate();
      this.exports.set_has_worker(false);
    };
    worker.postMessage(this.wasm.compiled);
  }

  /** Call it after each update of the session. */
  sendJob(): void {
    const length = this.exports.take_job();
    if (length === 0) return;
    const [job, spare] = [this.wasm.binary(length).slice(), this.spares.pop()];
    const message: JobMessage = { job, spare };
    this.worker?.postMessage(message, spare ? [job.buffer, spare] : [job.buffer]);
  }
}
