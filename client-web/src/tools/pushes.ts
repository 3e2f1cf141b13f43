// The gesture of the tools that pass the pointer's velocity on, such as Stir and Wind.

import { type Point, ticksPerSecond } from "generated/types";
import type { Gesture } from "./tool";

const tickMs = 1000 / ticksPerSecond;
/** After a longer wait, the pointer has been resting and not moving slowly. */
const maxTicksApart = 4;

/**
 * Resamples a drag into one `push` for each tick, so that its strength is the pointer's speed
 * however often the device reports it.
 */
export function pushing(push: (from: Point, to: Point) => void): Gesture {
  /** Where and when the last push ended. */
  let last: { at: Point; ms: number } | null = null;
  const pushTo = (at: Point, ticks: number): void => {
    const from = last?.at ?? at;
    if (from.x === at.x && from.y === at.y) return;
    const along = (tick: number): Point => ({
      x: Math.round(from.x + ((at.x - from.x) * tick) / ticks),
      y: Math.round(from.y + ((at.y - from.y) * tick) / ticks),
    });
    for (let tick = 0; tick < ticks; tick++) push(along(tick), along(tick + 1));
    last = { at, ms: performance.now() };
    gesture.undoable = true;
  };
  const gesture: Gesture = {
    move(at) {
      const ms = performance.now();
      last ??= { at, ms };
      const ticks = Math.min(Math.round((ms - last.ms) / tickMs), maxTicksApart);
      if (ticks > 0) pushTo(at, ticks);
    },
    // A flick may end within half a tick of the last push, and move() has then not passed it on.
    release: (at) => pushTo(at, 1),
  };
  return gesture;
}
