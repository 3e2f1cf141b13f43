// Loads the WASM module, and carries bytes and text in and out of its memory.

import type { Exports, Length } from "./exports";

const decoder = new TextDecoder();

export class Core {
  private words = new Int32Array();
  private memory = new Uint8Array();

  private constructor(readonly wasm: Exports) {}

  static async load(url: string): Promise<Core> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const module = await WebAssembly.compile(await response.arrayBuffer());

    // The C++ library imports a few system calls that the core never makes.
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      imports[from] = {
        ...imports[from],
        [name]: name === "host_now_ms" ? () => performance.now() : () => 0,
      };
    }
    const instance = await WebAssembly.instantiate(module, imports);
    const core = new Core(instance.exports as unknown as Exports);
    core.wasm._initialize();

    core.write(crypto.getRandomValues(new Uint8Array(16)));
    core.wasm.start();
    return core;
  }

  write(bytes: Uint8Array): void {
    const address = this.wasm.input(bytes.length);
    this.heap().set(bytes, address);
  }

  writeText(text: string): void {
    this.write(new TextEncoder().encode(text));
  }

  heap(): Uint8Array {
    if (this.memory.length === 0) this.memory = new Uint8Array(this.wasm.memory.buffer);
    return this.memory;
  }

  json<T>(length: Length): T {
    return JSON.parse(this.text(length));
  }

  /** A view of the last call's output, good until the next call. */
  bytes(length: Length): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm.output(), length);
  }

  text(length: Length): string {
    return length === 0 ? "" : decoder.decode(this.bytes(length));
  }

  /** The `index`th 32-bit integer from `address`. */
  word(address: number, index: number): number {
    // When the memory grows, every view of it is left empty.
    if (this.words.length === 0) this.words = new Int32Array(this.wasm.memory.buffer);
    return this.words[(address >> 2) + index] ?? 0;
  }
}
