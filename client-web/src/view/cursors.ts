// The rings that show where brushes are, the player's own and everyone else's, and their pings.

import { Action, type Cursor, type PlayerInfo, type Point, type Rect } from "generated/types";
import { cssColour } from "../base/profile";
import { labelOf } from "../base/text";
import { isEmpty, materialWithId } from "../core/materials";
import type { Presence } from "../core/presence";
import { brush, room } from "../state/state";
import type { Camera } from "./camera";

/** In a crowd, more names than this would hide the world. */
const maxLabelled = 24;
const markMs = 2400;
/** How far inside the frame's edge an arrow stands, in pixels. */
const arrowInset = 12;
const labelPixels = { width: 120, height: 36 };

/** The name of what another player is drawing with. */
function holdingOf({ action, material_id }: Cursor): string {
  if (action === Action.heat) return "heat";
  if (action === Action.cool) return "cool";
  const material = materialWithId(material_id);
  return material && isEmpty(material) ? "eraser" : (material?.name ?? "");
}

/** The middle and the width of a brush, in the frame's pixels. */
function circleOf(
  { left, top, scale }: Camera,
  cell: Point,
  radius: number,
): Point & { size: number } {
  const size = Math.max((2 * radius + 1) * scale, 6);
  return { x: left + (cell.x + 0.5) * scale, y: top + (cell.y + 0.5) * scale, size };
}

class Ring {
  readonly element = document.createElement("div");
  /** The last pass of `showOthers` in which its player was pointing at the world. */
  seenAt = 0;
  player: PlayerInfo | undefined;
  holding: string | undefined;
  private x = Number.NaN;
  private y = Number.NaN;
  private size = 0;

  constructor(className: string) {
    this.element.className = className;
  }

  place(x: number, y: number, size: number, square: boolean): void {
    const { style, classList } = this.element;
    if (x !== this.x || y !== this.y) style.transform = `translate(${x}px, ${y}px)`;
    if (size !== this.size) style.setProperty("--size", `${size}px`);
    classList.toggle("square", square);
    this.x = x;
    this.y = y;
    this.size = size;
  }

  /** Goes around a brush. One that is out of sight gets an arrow at the nearest edge instead. */
  show(camera: Camera, cell: Point, radius: number, square: boolean): void {
    const { width, height } = camera.bounds;
    const { x, y, size } = circleOf(camera, cell, radius);
    const away = x < 0 || y < 0 || x > width || y > height;
    const { style, classList } = this.element;
    classList.toggle("away", away);
    // A name goes on the side where there is room for it.
    classList.toggle("leftward", x > width - labelPixels.width);
    classList.toggle("downward", y < labelPixels.height);
    if (!away) {
      this.place(x, y, size, square);
      return;
    }
    const inside = (value: number, most: number): number =>
      Math.max(arrowInset, Math.min(value, most - arrowInset));
    const edge = { x: inside(x, width), y: inside(y, height) };
    style.setProperty("--heading", `${Math.atan2(y - edge.y, x - edge.x)}rad`);
    this.place(edge.x, edge.y, 16, false);
  }

  label(player: PlayerInfo | undefined, holding: string): void {
    const name = document.createElement("bdi");
    const material = document.createElement("small");
    name.textContent = player?.profile.name || "Guest";
    material.textContent = holding;
    this.element.style.setProperty("--colour", cssColour(player?.profile.colour ?? 0xffffff));
    this.element.replaceChildren(name, material);
  }
}

export class Cursors {
  readonly element = document.createElement("div");
  private readonly own = new Ring("cursor own");
  private readonly others = new Map<number, Ring>();
  private readonly marks = new Map<Ring, Point>();
  private players = new Map<number, PlayerInfo>();
  private pass = 0;

  constructor(
    private readonly presence: Presence,
    private readonly camera: Camera,
  ) {
    this.element.className = "cursors";
    this.element.append(this.own.element);
    this.showOwn(null);
    room.players.subscribe((players) => {
      this.players = new Map(players.map((player) => [player.id, player]));
    });
  }

  showOwn(cell: Point | null): void {
    this.own.element.hidden = cell === null;
    if (cell === null) return;
    const { x, y, size } = circleOf(this.camera, cell, brush.radius.value);
    this.own.place(x, y, size, brush.square.value);
  }

  showOthers(): void {
    const cursors = this.presence.cursors();
    this.element.classList.toggle("crowded", cursors.length > maxLabelled);
    for (const [ring, at] of this.marks) ring.show(this.camera, at, 0, false);
    this.pass++;
    for (const cursor of cursors) {
      const ring = this.ringFor(cursor);
      ring.show(this.camera, cursor, cursor.radius, cursor.square === 1);
      ring.element.classList.toggle("hovering", cursor.is_down === 0);
      ring.seenAt = this.pass;
    }
    if (this.others.size === cursors.length) return;
    for (const [key, ring] of this.others) {
      if (ring.seenAt === this.pass) continue;
      ring.element.remove();
      this.others.delete(key);
    }
  }

  /** The median of the others' cursors from left to right. A mean could be where nobody is. */
  spotOfOthers(): Rect | null {
    const cursors = this.presence.cursors().sort((a, b) => a.x - b.x);
    const middle = cursors[cursors.length >> 1];
    return middle
      ? { left: middle.x, top: middle.y, right: middle.x + 1, bottom: middle.y + 1 }
      : null;
  }

  showMark(player: number, at: Point): void {
    const ring = new Ring("cursor mark");
    ring.label(this.players.get(player), "");
    ring.show(this.camera, at, 0, false);
    this.element.append(ring.element);
    this.marks.set(ring, at);
    setTimeout(() => {
      ring.element.remove();
      this.marks.delete(ring);
    }, markMs);
  }

  private ringFor(cursor: Cursor): Ring {
    const id = cursor.player;
    let ring = this.others.get(id);
    if (ring === undefined) {
      ring = new Ring("cursor other");
      this.element.append(ring.element);
      this.others.set(id, ring);
    }
    const player = this.players.get(id);
    const holding = holdingOf(cursor);
    if (ring.player !== player || ring.holding !== holding) {
      ring.label(player, labelOf(holding));
      Object.assign(ring, { player, holding });
    }
    return ring;
  }
}
