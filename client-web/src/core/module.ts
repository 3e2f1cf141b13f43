// Loads the WASM module, and carries bytes in and out of its memory. wasm/bridge.hpp is the other
// side of this.

import type { Binary, Exports, JsonList, ModuleExports, PackedList, Text } from "generated/exports";

/** What Emscripten exports from every module. */
interface Runtime {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

const decoder = new TextDecoder();

function callMissingCode(): never {
  throw new Error("extra.wasm is not loaded");
}

/** Besides the clock, the C++ library imports a few system calls that the core never makes. */
function importNamed(from: string, name: string): () => number {
  if (from === "placeholder") return callMissingCode;
  return name === "host_now_ms" ? () => performance.now() : () => 0;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

function importsOf(compiled: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(compiled)) {
    imports[from] = { ...imports[from], [name]: importNamed(from, name) };
  }
  return imports;
}

/** `Part` narrows the module to the exports of one C++ file, for the class that wraps them. */
export class WasmModule<Part> {
  private heapView = new Uint8Array(new ArrayBuffer(0));
  readonly exports: Part & ModuleExports & Runtime;
  /** The code that most visits never run, once it is linked to this. */
  extra: WebAssembly.Module | null = null;

  private loading: Promise<void> | null = null;

  private constructor(
    readonly compiled: WebAssembly.Module,
    private readonly instance: WebAssembly.Instance,
    private readonly extraUrl = "",
  ) {
    this.exports = instance.exports as unknown as Part & ModuleExports & Runtime;
    this.exports._initialize();
  }

  static async load(url: string, extraUrl: string): Promise<WasmModule<Exports>> {
    const compiled = await compile(url);
    const instance = await WebAssembly.instantiate(compiled, importsOf(compiled));
    const wasm = new WasmModule<Exports>(compiled, instance, extraUrl);
    wasm.write(crypto.getRandomValues(new Uint8Array(16)));
    wasm.exports.start();
    return wasm;
  }

  /** An instance with no client. */
  static inWorker(compiled: WebAssembly.Module): WasmModule<Exports> {
    return new WasmModule(compiled, new WebAssembly.Instance(compiled, importsOf(compiled)));
  }

  /** Old versions of the rules, replays, clips and whatever `Pixels.fetchExtra` names cannot be used until this has ended. */
  loadExtra(): Promise<void> {
    this.loading ??= this.fetchExtra().catch((error) => {
      this.loading = null;
      throw error;
    });
    return this.loading;
  }

  private async fetchExtra(): Promise<void> {
    const extra = await compile(this.extraUrl);
    await WebAssembly.instantiate(extra, { primary: this.instance.exports });
    this.extra = extra;
    this.exports.note_extra();
  }

  /** The same in a worker, with the module that the page has loaded. */
  linkExtra(extra: WebAssembly.Module): void {
    new WebAssembly.Instance(extra, { primary: this.instance.exports });
    this.extra = extra;
  }

  /** All of the module's memory. */
  get heap(): Uint8Array<ArrayBuffer> {
    // When the memory grows, every view of it is left empty.
    if (this.heapView.length === 0) this.heapView = new Uint8Array(this.exports.memory.buffer);
    return this.heapView;
  }

  /** Sets the input of the next call. */
  write(bytes: Uint8Array): void {
    // This may grow the memory, so it comes before the heap is looked at.
    const address = this.exports.input_buffer(bytes.length);
    this.heap.set(bytes, address);
  }

  writeText(text: string): void {
    this.write(new TextEncoder().encode(text));
  }

  /** A view of the output buffer, which is good only until the next call into the module. */
  binary(result: Binary): Uint8Array<ArrayBuffer> {
    return this.output(result);
  }

  text(result: Text): string {
    return result === 0 ? "" : decoder.decode(this.output(result));
  }

  jsonList<Item>(result: JsonList<Item>): Item[] {
    return result === 0 ? [] : JSON.parse(decoder.decode(this.output(result)));
  }

  /** Reads structs of 32-bit integers. `fields` lists the fields in their order in memory. */
  packedList<Item>(result: PackedList<Item>, fields: readonly (keyof Item)[]): Item[] {
    if (result === 0) return [];
    const words = new Int32Array(this.heap.buffer, this.exports.output_buffer(), result / 4);
    const items: Item[] = [];
    for (let at = 0; at < words.length; ) {
      const item: Partial<Record<keyof Item, number>> = {};
      for (const field of fields) item[field] = words[at++];
      items.push(item as Item);
    }
    return items;
  }

  private output(length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.heap.buffer, this.exports.output_buffer(), length);
  }
}

/** The base of a class that wraps the exports of one C++ file. */
export class Facade<Part> {
  protected readonly exports: Part;

  /** `changed` is to be called when the core may have a message to send or a change to draw. */
  constructor(
    protected readonly wasm: WasmModule<Part>,
    protected readonly changed: () => void,
  ) {
    this.exports = wasm.exports;
  }
}
