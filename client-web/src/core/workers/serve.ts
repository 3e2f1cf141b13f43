// What the page's workers have in common. core/thread.ts is the page's side.

import type { Exports } from "generated/exports";
import { WasmModule } from "../module";
import type { Request } from "../thread";

/**
 * Takes the compiled core from the first message, and answers each later one. `handle` gives the
 * size of the answer that it has had the core write.
 */
export function serve<Message>(
  handle: (wasm: WasmModule<Exports>, message: Message) => number,
): void {
  self.onmessage = ({ data: compiled }: MessageEvent<WebAssembly.Module>): void => {
    const wasm = WasmModule.inWorker(compiled);
    self.onmessage = ({ data }: MessageEvent<Request<Message>>): void => {
      const { message, spare, extra } = data;
      if (extra !== null) wasm.linkExtra(extra);
      const size = handle(wasm, message);
      const address = wasm.exports.answer_bytes();
      const fits = spare !== undefined && spare.byteLength >= size;
      const answer = new Uint8Array(
        fits ? spare : new ArrayBuffer(Math.ceil(1.25 * size)),
        0,
        size,
      );
      answer.set(wasm.heap.subarray(address, address + size));
      postMessage(answer, { transfer: [answer.buffer] });
    };
  };
}
