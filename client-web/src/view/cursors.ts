// The rings that show where brushes are: the player's own, and everyone else's with their names.

import type { Core } from "../core/core";
import { cssColour } from "../profile";
import type { Camera, Point } from "./camera";

const wordsPerCursor = 6;

class Ring {
  readonly element = document.createElement("div");
  seenAt = 0;
  private x = Number.NaN;
  private y = Number.NaN;
  private size = 0;

  constructor(className: string) {
    this.element.className = className;
  }

  place(camera: Camera, cellX: number, cellY: number, radius: number): void {
    const x = camera.left + (cellX + 0.5) * camera.scale;
    const y = camera.top + (cellY + 0.5) * camera.scale;
    const size = Math.max((2 * radius + 1) * camera.scale, 6);
    const { style } = this.element;
    if (x !== this.x || y !== this.y) style.translate = `${x}px ${y}px`;
    if (size !== this.size) style.setProperty("--size", `${size}px`);
    this.x = x;
    this.y = y;
    this.size = size;
  }
}

export class Cursors {
  readonly element = document.createElement("div");
  private readonly own = new Ring("cursor own");
  /** By player and colour, so that a seat that changes hands gets a new label. */
  private readonly others = new Map<number, Ring>();
  private pass = 0;

  constructor(
    private readonly core: Core,
    private readonly camera: Camera,
  ) {
    this.element.className = "cursors";
    this.element.append(this.own.element);
    this.showOwn(null, 0);
  }

  showOwn(cell: Point | null, radius: number): void {
    this.own.element.hidden = cell === null;
    if (cell !== null) this.own.place(this.camera, cell.x, cell.y, radius);
  }

  showOthers(): void {
    const { core } = this;
    const list = core.wasm.cursors();
    const count = core.word(list, 0);
    this.pass++;
    for (let i = 0; i < count; i++) {
      const at = 1 + i * wordsPerCursor;
      const ring = this.ringFor(core.word(list, at), core.word(list, at + 1));
      ring.place(
        this.camera,
        core.word(list, at + 2),
        core.word(list, at + 3),
        core.word(list, at + 5),
      );
      ring.seenAt = this.pass;
    }
    if (this.others.size === count) return;
    for (const [key, ring] of this.others) {
      if (ring.seenAt === this.pass) continue;
      ring.element.remove();
      this.others.delete(key);
    }
  }

  private ringFor(player: number, colour: number): Ring {
    const key = player * 2 ** 24 + colour;
    const known = this.others.get(key);
    if (known !== undefined) return known;

    const ring = new Ring("cursor other");
    const label = document.createElement("bdi");
    label.textContent = this.core.text(this.core.wasm.player_name(player)) || "Guest";
    ring.element.style.setProperty("--colour", cssColour(colour));
    ring.element.append(label);
    this.element.append(ring.element);
    this.others.set(key, ring);
    return ring;
  }
}
