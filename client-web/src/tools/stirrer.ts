// Turns a drag into one stir for each tick, so that its strength is the pointer's speed however
// often the device reports it.

import type { Point } from "generated/types";

const tickMs = 1000 / 60;
/** After a longer wait, the pointer has been resting and not moving slowly. */
const maxTicksApart = 4;

export class Stirrer {
  /** Where the last stir ended. */
  private last: { at: Point; ms: number } | null = null;

  constructor(private readonly stir: (from: Point, to: Point) => void) {}

  moveTo(at: Point): void {
    const ms = performance.now();
    this.last ??= { at, ms };
    const ticks = Math.min(Math.round((ms - this.last.ms) / tickMs), maxTicksApart);
    if (ticks > 0) this.stirTo(at, ticks);
  }

  /** The end of a flick may come too soon after the last stir for moveTo() to have passed it on. */
  releaseAt(at: Point): void {
    this.stirTo(at, 1);
  }

  stop(): void {
    this.last = null;
  }

  private stirTo(at: Point, ticks: number): void {
    const from = this.last?.at ?? at;
    if (from.x === at.x && from.y === at.y) return;
    const along = (tick: number): Point => ({
      x: Math.round(from.x + ((at.x - from.x) * tick) / ticks),
      y: Math.round(from.y + ((at.y - from.y) * tick) / ticks),
    });
    for (let tick = 0; tick < ticks; tick++) this.stir(along(tick), along(tick + 1));
    this.last = { at, ms: performance.now() };
  }
}
