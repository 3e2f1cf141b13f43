// A little world of the page's own, in which to try a pack before the room has it.

import type { TankExports } from "generated/exports";
import type { Point } from "generated/types";
import { Facade } from "./module";

export class Tank extends Facade<TankExports> {
  /** Starts an empty one, under a compiled pack. Returns what is wrong with that, or "". */
  open(pack: Uint8Array): string {
    this.wasm.write(pack);
    return this.wasm.text(this.exports.open_tank());
  }

  close(): void {
    this.exports.close_tank();
  }

  pour(material: string, { x, y }: Point, radius: number): void {
    this.wasm.writeText(material);
    this.exports.pour_in_tank(x, y, radius);
  }

  /** Runs a tick. Null while there is no tank. */
  step(): ImageData | null {
    const pixels = new Uint8ClampedArray(this.wasm.binary(this.exports.step_tank()));
    return pixels.length === 0 ? null : new ImageData(pixels, this.exports.tank_width());
  }
}
