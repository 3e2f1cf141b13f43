// The C++ core, as the page sees it: one small class for each file of client-web/wasm/. Only these
// classes call WASM, and the rest of the page is handed the ones that it needs.

import type { Exports } from "generated/exports";
import { site } from "../base/site";
import { Clip } from "./clip";
import { Editor } from "./editor";
import { Hand } from "./hand";
import { Instruments } from "./instruments";
import { WasmModule } from "./module";
import { Pixels } from "./pixels";
import { Playback } from "./playback";
import { Presence } from "./presence";
import { Session } from "./session";
import { Tank } from "./tank";
import { StepWorker } from "./worker";
import { World } from "./world";

export interface Core {
  session: Session;
  world: World;
  pixels: Pixels;
  editor: Editor;
  hand: Hand;
  clip: Clip;
  playback: Playback;
  presence: Presence;
  tank: Tank;
  instruments: Instruments;
  worker: StepWorker;
  /** Makes one of the classes that the first load does without. They need loadExtra(). */
  open<T>(Kind: new (wasm: WasmModule<Exports>, changed: () => void) => T): T;
  /** Fetches the code that a tank, a material's card and characters need. */
  loadExtra(): Promise<void>;
  /** Calls `listener` after each call that may have left a message to send or a change to draw. */
  onChange(listener: () => void): void;
}

export async function loadCore(): Promise<Core> {
  const wasm = await WasmModule.load(site.assetUrl("core.wasm"), site.assetUrl("extra.wasm"));
  const listeners: (() => void)[] = [];
  const changed = (): void => {
    for (const listener of listeners) listener();
  };
  return {
    session: new Session(wasm, changed),
    world: new World(wasm, changed),
    pixels: new Pixels(wasm, changed),
    editor: new Editor(wasm, changed),
    hand: new Hand(wasm, changed),
    clip: new Clip(wasm, changed),
    playback: new Playback(wasm, changed),
    presence: new Presence(wasm, changed),
    tank: new Tank(wasm, changed),
    instruments: new Instruments(wasm, changed),
    worker: new StepWorker(wasm, changed),
    open: (Kind) => new Kind(wasm, changed),
    loadExtra: () => wasm.loadExtra(),
    onChange: (listener) => listeners.push(listener),
  };
}
