// The worker's own script. It is sent the compiled core, says when it has loaded that, and then
// answers each job. core/worker.ts is the page's side.

import { WasmModule } from "./core/module";
import type { JobMessage } from "./core/worker";

onmessage = async ({ data: compiled }: MessageEvent<WebAssembly.Module>): Promise<void> => {
  const wasm = await WasmModule.instantiate(compiled);
  onmessage = ({ data: { job, spare } }: MessageEvent<JobMessage>): void => {
    wasm.write(job);
    const size = wasm.exports.run_job();
    const address = wasm.exports.answer_bytes();
    const fits = spare !== undefined && spare.byteLength >= size;
    const answer = new Uint8Array(fits ? spare : new ArrayBuffer(Math.ceil(1.5 * size)), 0, size);
    answer.set(wasm.heap.subarray(address, address + size));
    postMessage(answer, { transfer: [answer.buffer] });
  };
  postMessage(null);
};
