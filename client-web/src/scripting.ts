// `window.sandlot`, the page's interface for scripts. docs/scripting.md describes it.

import { chooseMaterial, setRadius } from "./actions";
import type { Material } from "./core/materials";
import type { Game } from "./game";
import { brush, room } from "./state";
import type { Point } from "./view/camera";

export interface State {
  connected: boolean;
  tick: number;
  hash: string | null;
  feed: "stepped" | "cells";
  leadTicks: number;
  players: number;
  framesDrawn: number;
  roundTripMs: number;
  workMs: number;
  repairs: number;
  bytesReceived: number;
  renderer: "webgl2" | "2d";
}

interface Scripting {
  state(): State;
  cellAt(x: number, y: number): string | null;
  count(name: string): number;
  toScreen(x: number, y: number): Point;
  select(name: string, radius?: number): void;
  corrupt(x: number, y: number): void;
}

declare global {
  interface Window {
    sandlot: Scripting;
  }
}

const beforeLoading: State = {
  connected: false,
  tick: 0,
  hash: null,
  feed: "cells",
  leadTicks: 0,
  players: 0,
  framesDrawn: 0,
  roundTripMs: 0,
  workMs: 0,
  repairs: 0,
  bytesReceived: 0,
  renderer: "2d",
};

export function stateOf({ core, screen, connection, workMs }: Game): State {
  const { wasm } = core;
  if (!wasm.ready() || screen.framesDrawn === 0) return { ...beforeLoading };
  return {
    connected: wasm.connected() === 1,
    tick: wasm.confirmed_tick(),
    hash: core.text(wasm.confirmed_hash()),
    feed: wasm.stepped() ? "stepped" : "cells",
    leadTicks: wasm.lead_ticks(),
    players: room.players.peek().length,
    framesDrawn: screen.framesDrawn,
    renderer: screen.renderer,
    roundTripMs: wasm.round_trip_us() / 1000,
    workMs,
    repairs: wasm.repairs(),
    bytesReceived: connection.bytesReceived,
  };
}

/** Installed before the game has loaded, so that a script can poll `state()` from the start. */
export function installScripting(current: () => Game | null): void {
  const game = (): Game => {
    const loaded = current();
    if (loaded === null) throw new Error("Sandlot is still loading: wait for state().connected");
    return loaded;
  };
  const named = (name: string): Material => {
    const wanted = name === "eraser" ? "empty" : name;
    const material = game().materials.find((m) => m.name === wanted);
    if (material === undefined) throw new RangeError(`unknown material "${name}"`);
    return material;
  };

  window.sandlot = {
    state: () => (current() === null ? { ...beforeLoading } : stateOf(game())),
    cellAt: (x, y) => game().materialAt({ x: Math.floor(x), y: Math.floor(y) })?.name ?? null,
    count(name) {
      const { id } = named(name);
      const { wasm } = game().core;
      return wasm.ready() ? wasm.count(id) : 0;
    },
    toScreen: (x, y) => game().camera.toScreen(x, y),
    select(name, radius = brush.radius.value) {
      if (!Number.isFinite(radius)) throw new RangeError(`the radius ${radius} is not a number`);
      chooseMaterial(named(name));
      setRadius(game(), radius);
    },
    corrupt: (x, y) => game().act((wasm) => wasm.ready() && wasm.corrupt(x, y)),
  };
}
