// The world as the core has drawn it. The pixels are never copied: each plane is a view of the
// module's memory, which is good until the next call that changes or draws the world.

import type { Address, PixelsExports } from "generated/exports";
import {
  lightBlockCells,
  type MotionCounts,
  MotionCountsFields,
  type Rect,
  RectFields,
  type Size,
  View,
} from "generated/types";
import { Facade } from "./module";

/** A picture, row by row from the top. */
export interface Plane extends Size {
  bytes: Uint8Array<ArrayBuffer>;
}

const cssOf = (pixel: number): string => `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${pixel >> 16})`;

export class Pixels extends Facade<PixelsExports> {
  setView(view: View): void {
    this.exports.set_view(View[view]);
    this.changed();
  }

  /**
   * Brings the pixels of an area up to date, and a share of the rest, and returns where they
   * changed. The world must be ready, and the planes and sizes exist only after the first call.
   */
  draw({ left, top, right, bottom }: Rect, withStreaks: boolean): Rect | null {
    return (
      this.wasm.packedList(
        this.exports.draw(left, top, right, bottom, withStreaks),
        RectFields,
      )[0] ?? null
    );
  }

  /** Whether the last draw() left cells for a later one. */
  get unfinished(): boolean {
    return this.exports.has_undrawn_cells() === 1;
  }

  get size(): Size {
    return { width: this.exports.pixels_width(), height: this.exports.pixels_height() };
  }

  get lightSize(): Size {
    const { width, height } = this.size;
    return {
      width: Math.ceil(width / lightBlockCells),
      height: Math.ceil(height / lightBlockCells),
    };
  }

  /** RGBA, one pixel for each cell. */
  colours(): Plane {
    return this.plane(this.exports.colour_pixels(), this.size, 4);
  }

  /** One byte for each cell, which tells the shaders its phase and its glow. */
  finishes(): Plane {
    return this.plane(this.exports.finish_pixels(), this.size, 1);
  }

  /** RGBA, one pixel for each block of cells. Null while nothing glows. */
  light(): Plane | null {
    const address = this.exports.light_pixels();
    return address === 0 ? null : this.plane(address, this.lightSize, 4);
  }

  /** The air view's colour for a pressure, in CSS. */
  colourOfPressure(atmospheres: number): string {
    return cssOf(this.exports.colour_of_pressure(atmospheres));
  }

  /** The stress view's colour for a share of what breaks things, in CSS. */
  colourOfStress(share: number): string {
    return cssOf(this.exports.colour_of_stress(share));
  }

  /** The heat view's colour for a temperature, in CSS. */
  colourOfHeat(celsius: number): string {
    return cssOf(this.exports.colour_of_heat(celsius));
  }

  /** How many cells were on the move at the last draw(). */
  motionCounts(): MotionCounts {
    return this.wasm.packedList(
      this.exports.motion_counts(),
      MotionCountsFields,
    )[0] as MotionCounts;
  }

  private plane(address: Address, { width, height }: Size, bytesPerPixel: number): Plane {
    const bytes = this.wasm.heap.subarray(address, address + width * height * bytesPerPixel);
    return { width, height, bytes };
  }
}
