// The characters on screen. Each is a little canvas over the world, so that it can lie between cells.

import {
  partsPerCell,
  type Sprite,
  spriteFeetRow,
  spriteHeight,
  spriteWidth,
} from "generated/types";
import { cssColour } from "../base/profile";
import { nameOf } from "../base/text";
import type { Characters } from "../core/characters";
import { room } from "../state/state";
import type { Camera } from "../view/camera";

/** The `player` of a sprite that is a ghost. */
export const ghostPlayer = -1;
/** In a crowd, more names than this would hide the world. */
const maxNamed = 24;

class Figure {
  readonly element = document.createElement("div");
  private readonly canvas = document.createElement("canvas");
  private readonly label = document.createElement("bdi");
  private drawn = "";

  constructor(isGhost: boolean) {
    this.element.className = isGhost ? "figure ghost" : "figure";
    Object.assign(this.canvas, { width: spriteWidth, height: spriteHeight });
    this.element.append(this.canvas, this.label);
  }

  show(sprite: Sprite, name: string, camera: Camera, characters: Characters): void {
    const left = sprite.x / partsPerCell - (spriteWidth - 1) / 2;
    camera.place(
      this.element,
      left,
      sprite.y / partsPerCell - spriteFeetRow,
      spriteWidth,
      spriteHeight,
    );
    if (this.label.textContent !== name) this.label.textContent = name;
    const drawn = `${sprite.look} ${sprite.colour}`;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.label.style.color = cssColour(sprite.colour);
    this.canvas.getContext("2d")?.putImageData(characters.pictureOf(sprite), 0, 0);
  }
}

export class Figures {
  readonly element = document.createElement("div");
  private readonly byPlayer = new Map<number, Figure>();

  constructor(
    private readonly characters: Characters,
    private readonly camera: Camera,
  ) {}

  show(sprites: Sprite[], ghostName: string): void {
    const names = new Map(room.players.peek().map(({ id, profile }) => [id, nameOf(profile)]));
    names.set(ghostPlayer, ghostName);
    const gone = new Map(this.byPlayer);
    for (const sprite of sprites) {
      const figure = this.byPlayer.get(sprite.player) ?? this.add(sprite.player);
      const name = sprites.length <= maxNamed ? names.get(sprite.player) : "";
      figure.show(sprite, name ?? "", this.camera, this.characters);
      gone.delete(sprite.player);
    }
    for (const [player, figure] of gone) {
      figure.element.remove();
      this.byPlayer.delete(player);
    }
  }

  private add(player: number): Figure {
    const figure = new Figure(player === ghostPlayer);
    this.element.append(figure.element);
    this.byPlayer.set(player, figure);
    return figure;
  }
}
