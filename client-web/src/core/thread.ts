// A worker with an instance of the core of its own, which answers each message with bytes, in order.
// workers/serve.ts is the other side.

import { site } from "../base/site";
import type { WasmModule } from "./module";

export interface Request<Message> {
  message: Message;
  /** The memory of an earlier answer. To use it again is much quicker than to allocate more. */
  spare: ArrayBuffer | undefined;
  /** The extra module, in the first request after the page has loaded it. */
  extra: WebAssembly.Module | null;
}

export class Thread<Message> {
  private readonly worker: Worker;
  private readonly spares: ArrayBuffer[] = [];
  private hasExtra = false;

  /** `answered` must not keep the bytes. After `failed`, nothing more is answered. */
  constructor(
    script: string,
    private readonly wasm: WasmModule<unknown>,
    answered: (answer: Uint8Array) => void,
    failed: (reason: string) => void,
  ) {
    this.worker = new Worker(site.assetUrl(script));
    this.worker.onmessage = ({ data }: MessageEvent<Uint8Array<ArrayBuffer>>) => {
      answered(data);
      this.spares.push(data.buffer);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end();
      failed(event.message ?? "a part of the page did not load");
    };
    this.worker.postMessage(wasm.compiled);
  }

  /** `given` is memory of the message's that the page has no more use for. */
  send(message: Message, ...given: ArrayBuffer[]): void {
    const extra = this.hasExtra ? null : this.wasm.extra;
    this.hasExtra ||= extra !== null;
    const request: Request<Message> = { message, spare: this.spares.pop(), extra };
    this.worker.postMessage(request, request.spare ? [...given, request.spare] : given);
  }

  end(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}
