// The clip: a piece of a world that the player has copied. The core holds one at a time.

import type { ClipExports } from "generated/exports";
import type { Point, Rect } from "generated/types";
import { Facade } from "./module";

const askEveryMs = 50;
const patienceMs = 10_000;

export class Clip extends Facade<ClipExports> {
  /** Fetches the code for clips. Only eraseArea() and fault() may be called before it has ended. */
  prepare(): Promise<void> {
    return this.wasm.loadExtra();
  }

  /** Returns false, and keeps the old clip, if the area holds only air. */
  copyArea({ left, top, right, bottom }: Rect): boolean {
    return this.exports.copy_area(left, top, right, bottom) === 1;
  }

  /**
   * On the cells feed a copy has no pieces until the room has sent them. Resolves when it is whole,
   * or the room has not answered in time, to whether there was any wait.
   */
  async whole(): Promise<boolean> {
    let asked = 0;
    for (; this.exports.await_clip_pieces(asked * askEveryMs > patienceMs); asked++)
      await new Promise((resolve) => setTimeout(resolve, askEveryMs));
    return asked > 0;
  }

  eraseArea({ left, top, right, bottom }: Rect): void {
    this.exports.erase_area(left, top, right, bottom);
    this.changed();
  }

  /** Makes a clip that looks like the picture. Returns why it cannot, or "". */
  copyPicture({ data, width, height }: ImageData): string {
    this.wasm.write(new Uint8Array(data.buffer));
    return this.wasm.text(this.exports.copy_picture(width, height));
  }

  /** Whether the clip is a picture that can either hold its shape or fall. */
  get hasTwoForms(): boolean {
    return this.exports.clip_has_two_forms() === 1;
  }

  swapForm(): void {
    this.exports.swap_clip_form();
  }

  /** Why the clip cannot go in this room, or "". */
  fault(): string {
    return this.wasm.extra === null ? "" : this.wasm.text(this.exports.clip_fault());
  }

  /** The text of the pack of the room that the clip is from. */
  pack(): string {
    return this.wasm.text(this.exports.clip_pack());
  }

  /** Swaps left and right if `mirror`, and then makes so many quarter turns clockwise. */
  turn(mirror: boolean, quarters: number): void {
    this.exports.turn_clip(mirror, quarters);
  }

  /** The name of something in the clip that cannot face as the rest now does, or "". */
  unturnable(): string {
    return this.wasm.text(this.exports.clip_unturnable());
  }

  /** Lays all of the clip, or else none of it and returns why. */
  paste(topLeft: Point): string {
    const fault = this.wasm.text(this.exports.paste_clip(topLeft.x, topLeft.y));
    this.changed();
    return fault;
  }

  /** A picture of the clip, in which air is transparent. */
  image(): ImageData {
    const pixels = new Uint8ClampedArray(this.wasm.binary(this.exports.clip_pixels()));
    return new ImageData(pixels, this.exports.clip_width());
  }

  /** The clip as a snapshot, in bytes that the caller may keep. */
  save(): Uint8Array<ArrayBuffer> {
    return this.wasm.binary(this.exports.save_clip()).slice();
  }

  /** Takes a snapshot from save(). Returns what is wrong with it, or "". */
  load(snapshot: Uint8Array): string {
    this.wasm.write(snapshot);
    return this.wasm.text(this.exports.load_clip());
  }
}
