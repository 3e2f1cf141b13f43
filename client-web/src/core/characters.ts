// The characters in the room, and working the player's own. It needs the core's extra module.

import type { CharactersExports } from "generated/exports";
import {
  type Point,
  type Sprite,
  SpriteFields,
  spriteWidth,
  type Vitals,
  VitalsFields,
  Wielding,
} from "generated/types";
import { Facade } from "./module";

export type Way = "left" | "right" | "up" | "down";

export class Characters extends Facade<CharactersExports> {
  /** Brings them up to the present. Call it once for each frame. */
  update(areFilmed: boolean): Sprite[] {
    return this.wasm.packedList(this.exports.update_characters(areFilmed), SpriteFields);
  }

  /** The player's own, as of the last update. */
  own(): Vitals | null {
    return this.wasm.packedList(this.exports.own_character(), VitalsFields)[0] ?? null;
  }

  pictureOf({ look, colour }: Pick<Sprite, "look" | "colour">): ImageData {
    const pixels = this.wasm.binary(this.exports.character_pixels(look, colour));
    return new ImageData(new Uint8ClampedArray(pixels), spriteWidth);
  }

  /** False if the player may not. */
  spawn({ x, y }: Point, colour: number): boolean {
    const spawned = this.exports.spawn_character(x, y, colour) === 1;
    this.changed();
    return spawned;
  }

  remove(): void {
    this.exports.remove_character();
    this.changed();
  }

  steer(holds: (way: Way) => boolean): void {
    this.exports.steer_character(holds("left"), holds("right"), holds("up"), holds("down"));
    this.changed();
  }

  /** `aim` is in cells from its chest. False if the player may not. */
  wield(use: Wielding, aim: Point, continues: boolean): boolean {
    const done = this.exports.wield_character(Wielding[use], aim.x, aim.y, continues) === 1;
    this.changed();
    return done;
  }
}
