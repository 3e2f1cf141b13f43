// `window.sandlot`, the page's interface for scripts. docs/scripting.md describes it.

import { chooseMaterial, setRadius } from "./actions";
import type { Material } from "./core/materials";
import type { Game } from "./game";
import { brush, room } from "./state";
import type { Point } from "./view/camera";

export interface Counters {
  connected: boolean;
  tick: number;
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

interface State extends Counters {
  hash: string | null;
}

interface Scripting {
  state(): State;
  counters(): Counters;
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

const beforeLoading: Counters = {
  connected: false,
  tick: 0,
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

const isShowing = (game: Game | null): game is Game =>
  game !== null && game.core.wasm.ready() === 1 && game.screen.framesDrawn > 0;

export function countersOf(game: Game | null): Counters {
  if (!isShowing(game)) return { ...beforeLoading };
  const { core, screen, connection, workMs } = game;
  const { wasm } = core;
  return {
    connected: wasm.connected() === 1,
    tick: wasm.confirmed_tick(),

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

function stateOf(game: Game | null): State {
  const hash = isShowing(game) ? game.core.text(game.core.wasm.confirmed_hash()) : null;
  return { ...countersOf(game), hash };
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
    state: () => stateOf(current()),
    counters: () => countersOf(current()),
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
