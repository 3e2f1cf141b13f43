// `window.sandlot`, the page's interface for scripts. docs/scripting.md describes it.

import type { MaterialInfo, Point } from "generated/types";
import { type Counters, initialCounters } from "../core/counters";
import { materialNamed } from "../core/materials";
import { brush, hero } from "../state/state";
import { setRadius } from "../tools/choosing";
import { chooseMaterial } from "../tools/materials";
import type { Game } from "./game";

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
  spawn(x: number, y: number): void;
  character(): Point | null;
  corrupt(x: number, y: number): void;
}

declare global {
  interface Window {
    sandlot: Scripting;
  }
}

const countersOf = (game: Game | null): Counters => game?.counters() ?? { ...initialCounters };

function stateOf(game: Game | null): State {
  return { ...countersOf(game), hash: game?.showing ? game.core.session.confirmedHash() : null };
}

function named(name: string): MaterialInfo {
  const material = materialNamed(name === "eraser" ? "empty" : name);
  if (material === undefined) throw new RangeError(`unknown material "${name}"`);
  return material;
}

/** Installed before the game has loaded, so that a script can poll `state()` from the start. */
export function installScripting(current: () => Game | null): void {
  const game = (): Game => {
    const loaded = current();
    if (loaded === null) throw new Error("Sandlot is still loading: wait for state().connected");
    return loaded;
  };

  window.sandlot = {
    state: () => stateOf(current()),
    counters: () => countersOf(current()),
    cellAt: (x, y) =>
      game().core.world.materialAt({ x: Math.floor(x), y: Math.floor(y) })?.name ?? null,
    count: (name) => game().core.world.count(named(name)),
    toScreen: (x, y) => game().camera.toScreen(x, y),
    select(name, radius = brush.radius.value) {
      if (!Number.isFinite(radius)) throw new RangeError(`the radius ${radius} is not a number`);
      game(); // Throws while there are no materials to choose from.
      chooseMaterial(named(name));
      setRadius(radius);
    },
    spawn(x, y) {
      if (!Number.isFinite(x + y)) throw new RangeError(`${x}, ${y} is not a place`);
      hero.asked.value = { x: Math.floor(x), y: Math.floor(y) };
    },
    character: () => hero.feet,
    corrupt: (x, y) => game().core.session.corrupt({ x, y }),
  };
}
