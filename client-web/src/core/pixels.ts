// The world as the core has drawn it. The pixels are never copied: each plane is a view of the
// module's memory, which is good until the next call that changes or draws the world.

import type { Address, PixelsExports } from "generated/exports";
import {
  type Point,
  type Rect,
  RectFields,
  type Size,
  type Sound,
  SoundFields,
  View,
} from "generated/types";
import { Facade } from "./module";

/** A picture, row by row from the top. */
export interface Plane extends Size {
  bytes: Uint8Array<ArrayBuffer>;
}

const cssOf = (pixel: number): string => `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${pixel >> 16})`;

const retryExtraMs = 3000;

/** How a frame is to be drawn. */
export interface Framing {
  /** The cells that must be up to date. */
  area: Rect;
  elapsedMs: number;
  /** Unless it is 0, does without streaks, and draws only about so many blocks of light and smoke. */
  mostNodes: number;
  flashes: boolean;
  /** The cell that is lit for the player at night. */
  lantern: Point | null;
}

export class Pixels extends Facade<PixelsExports> {
  private mayAskAt = 0;

  setView(view: View): void {
    this.exports.set_view(View[view]);
    this.changed();
  }

  /**
   * Brings the pixels of an area up to date, and a share of the rest, and returns where they
   * changed. The world must be ready, and the planes and sizes exist only after the first call.
   */
  draw({ area, elapsedMs, mostNodes, flashes, lantern }: Framing): Rect | null {
    const { exports } = this;
    exports.hold_lantern(lantern?.x ?? -1, lantern?.y ?? 0);
    const { left, top, right, bottom } = area;
    const changed = exports.draw(left, top, right, bottom, elapsedMs, mostNodes, flashes);
    return this.wasm.packedList(changed, RectFields)[0] ?? null;
  }

  /** Whether another draw() would change the picture, even if the world stood still. */
  get unfinished(): boolean {
    return this.exports.has_more_to_draw() === 1;
  }

  get size(): Size {
    return { width: this.exports.pixels_width(), height: this.exports.pixels_height() };
  }

  /** RGBA, one pixel for each cell. */
  colours(): Plane {
    return this.plane(this.exports.colour_pixels(), this.size, 4);
  }

  /** One byte for each cell, which tells the shaders its matter and its glow. */
  finishes(): Plane {
    return this.plane(this.exports.finish_pixels(), this.size, 1);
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

  /** What there has been to hear since the last call. */
  takeSounds(): Sound[] {
    return this.wasm.packedList(this.exports.take_sounds(), SoundFields);
  }

  /** Fetches the code for haze, machines and the like, once the world first has need of it. */
  fetchExtra(): void {
    if (performance.now() < this.mayAskAt || !this.exports.lacks_extra()) return;
    this.mayAskAt = performance.now() + retryExtraMs;
    this.wasm.loadExtra().then(this.changed, () => {});
  }

  private plane(address: Address, { width, height }: Size, bytesPerPixel: number): Plane {
    const bytes = this.wasm.heap.subarray(address, address + width * height * bytesPerPixel);
    return { width, height, bytes };
  }
}
