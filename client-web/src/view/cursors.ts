// The rings that show where brushes are, the player's own and everyone else's, and their pings.

import type { Core } from "../core/core";
import { eraserId, labelOf, type Material } from "../core/materials";
import { cssColour } from "../profile";
import { brush, type Player, room } from "../state";
import type { Camera, Point } from "./camera";

export const wordsPerCursor = 7;
/** In a crowd, more names than this would hide the world. */
const maxLabelled = 24;
const markMs = 2400;

class Ring {
  readonly element = document.createElement("div");
  seenAt = 0;
  player: Player | undefined;
  holding = -1;
  private x = Number.NaN;
  private y = Number.NaN;
  private size = 0;

  constructor(className: string) {
    this.element.className = className;
  }

  place(camera: Camera, cellX: number, cellY: number, radius: number, square: boolean): void {
    const x = camera.left + (cellX + 0.5) * camera.scale;
    const y = camera.top + (cellY + 0.5) * camera.scale;
    const size = Math.max((2 * radius + 1) * camera.scale, 6);
    const { style, classList } = this.element;
    if (x !== this.x || y !== this.y) style.translate = `${x}px ${y}px`;
    if (size !== this.size) style.setProperty("--size", `${size}px`);
    classList.toggle("square", square);
    this.x = x;
    this.y = y;
    this.size = size;
  }

  label(player: Player | undefined, holding: string): void {
    const name = document.createElement("bdi");
    const material = document.createElement("small");
    name.textContent = player?.name || "Guest";
    material.textContent = holding;
    this.element.style.setProperty("--colour", cssColour(player?.colour ?? 0xffffff));
    this.element.replaceChildren(name, material);
  }
}

export class Cursors {
  readonly element = document.createElement("div");
  private readonly own = new Ring("cursor own");
  private readonly others = new Map<number, Ring>();
  private players = new Map<number, Player>();
  private pass = 0;

  constructor(
    private readonly core: Core,
    private readonly camera: Camera,
    private readonly materials: Material[],
  ) {
    this.element.append(this.own.element);
    this.showOwn(null);
    room.players.subscribe((players) => {
      this.players = new Map(players.map((player) => [player.id, player]));
    });
  }

  showOwn(cell: Point | null): void {
    this.own.element.hidden = cell === null;
    if (cell) this.own.place(this.camera, cell.x, cell.y, brush.radius.value, brush.square.value);
  }

  showOthers(): void {
    const { core } = this;
    const list = core.wasm.cursors();
    const count = core.word(list, 0);
    this.element.className = count > maxLabelled ? "cursors crowded" : "cursors";
    this.pass++;
    for (let i = 0; i < count; i++) {
      const at = list + 4 * (1 + i * wordsPerCursor);
      const ring = this.ringFor(core.word(at, 0), core.word(at, 3), core.word(at, 5));
      ring.place(
        this.camera,
        core.word(at, 1),
        core.word(at, 2),
        core.word(at, 4),
        core.word(at, 6) === 1,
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

  /** A ping that is out of sight shows at the nearest edge. */
  showMark(player: number, at: Point): void {
    const { x, y } = this.camera.gaze();
    const { bounds, scale } = this.camera;
    const near = (value: number, middle: number, pixels: number): number =>
      Math.max(middle - pixels / scale / 2, Math.min(value, middle + pixels / scale / 2));
    const ring = new Ring("cursor mark");
    ring.label(this.players.get(player), "");
    ring.place(this.camera, near(at.x, x, bounds.width), near(at.y, y, bounds.height), 0, false);
    this.element.append(ring.element);
    setTimeout(() => ring.element.remove(), markMs);
  }

  private ringFor(id: number, material: number, action: number): Ring {
    let ring = this.others.get(id);
    if (ring === undefined) {
      ring = new Ring("cursor other");
      this.element.append(ring.element);
      this.others.set(id, ring);
    }
    const player = this.players.get(id);
    const holding = material * 4 + action;
    if (ring.player !== player || ring.holding !== holding) {
      const name =
        material === eraserId ? "eraser" : this.materials.find((m) => m.id === material)?.name;
      ring.label(player, labelOf([name, name, "heat", "cool"][action] ?? ""));
      Object.assign(ring, { player, holding });
    }
    return ring;
  }
}
