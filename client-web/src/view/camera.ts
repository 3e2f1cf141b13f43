// Where the world lies on the screen. Everything that turns cells into pixels, or back, asks here.

import { maxWorldSide, type Point, type Rect, type Size, type Viewport } from "generated/types";
import { uprightPhone } from "../base/screens";
import { room, ui } from "../state/state";

const maxScale = 32;
/** An upright screen that would show the whole world smaller than this may start closer in. */
const smallScale = 0.7;
/** The margin on each side of the area that the camera starts on, in cells. */
const actionMargin = 24;
/** Spare height goes first to this many pixels over the world, where captions and notices are. */
const headroom = 76;

/** An area that holds the whole of any world. */
export const everywhere: Rect = { left: 0, top: 0, right: maxWorldSide, bottom: maxWorldSide };

export class Camera {
  /** CSS pixels to a cell. */
  scale = 1;
  /** The world's top left corner, within the frame. */
  left = 0;
  top = 0;
  world: Size = { width: 1, height: 1 };
  /** Where the frame lies in the browser's window. */
  bounds = new DOMRect();
  /** True until the player moves the camera. Until then it fits itself to the frame. */
  private untouched = true;
  /** Where the action was when the camera last looked for it. */
  private action: Rect | null = null;
  /** Whether to look again when an empty world gets something in it. */
  private awaitsAction = true;
  private readonly listeners = new Set<() => void>();

  /** `findAction` gives the part of the world that is most worth seeing, if any is. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly findAction: () => Rect | null,
  ) {
    new ResizeObserver(() => this.refit()).observe(frame);
    ui.instrumentsOpen.subscribe(() => this.bounds.width > 0 && this.refit());
  }

  /** Calls `listener` after each move. Returns a function that stops the calls. */
  onMove(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Starts on a new world. */
  setWorld(width: number, height: number): void {
    this.world = { width, height };
    this.showAction();
  }

  /** Has the camera turn to whatever next fills the empty world, or with false, stay as it is. */
  awaitAction(awaits: boolean): void {
    this.awaitsAction = awaits;
  }

  /** Call it when the world has stopped being empty. */
  worldFilled(): void {
    if (this.awaitsAction) this.showAction();
  }

  get zoomedIn(): boolean {
    return this.scale > this.leastScale() * 1.02;
  }

  /** The cell under a point of the browser's window. It may be outside the world. */
  toCell(clientX: number, clientY: number): Point {
    return {
      x: Math.floor((clientX - this.bounds.left - this.left) / this.scale),
      y: Math.floor((clientY - this.bounds.top - this.top) / this.scale),
    };
  }

  /** The middle of a cell, in the browser's window. */
  toScreen(x: number, y: number): Point {
    return {
      x: this.bounds.left + this.left + (x + 0.5) * this.scale,
      y: this.bounds.top + this.top + (y + 0.5) * this.scale,
    };
  }

  /** Lays an element over a rectangle of cells. */
  place({ style }: HTMLElement, x: number, y: number, width: number, height: number): void {
    style.translate = `${this.left + x * this.scale}px ${this.top + y * this.scale}px`;
    style.width = `${width * this.scale}px`;
    style.height = `${height * this.scale}px`;
  }

  /** The cells of the world that can be seen, if only in part. */
  visibleCells(): Rect {
    const { left, top, right, bottom } = this.bounds;
    const [from, to] = [this.toCell(left, top), this.toCell(right, bottom)];
    return {
      left: Math.max(from.x, 0),
      top: Math.max(from.y, 0),
      right: Math.min(to.x + 1, this.world.width),
      bottom: Math.min(to.y + 1, this.world.height),
    };
  }

  /** The part of the world that is on screen, in cells. */
  viewport(): Viewport {
    const { left, top, width, height } = this.bounds;
    return {
      centre: this.toCell(left + width / 2, top + height / 2),
      extent: {
        width: Math.min(width / this.scale, this.world.width),
        height: Math.min(height / this.scale, this.world.height),
      },
    };
  }

  /** Shows all of another player's viewport. */
  show({ centre, extent: { width, height } }: Viewport): void {
    this.untouched = this.awaitsAction = false;
    this.centreOn(centre, Math.min(this.bounds.width / width, this.bounds.height / height));
  }

  /** Moves what is under `from` to `to`, both in the browser's window, and zooms about it. */
  drag(from: Point, to: Point, zoom = 1): void {
    this.untouched = this.awaitsAction = false;
    room.following.value = null;
    const scale = this.allowed(this.scale * zoom);
    const grown = scale / this.scale;
    const { left, top } = this.bounds;
    this.moveTo(
      to.x - left - (from.x - left - this.left) * grown,
      to.y - top - (from.y - top - this.top) * grown,
      scale,
    );
  }

  zoom(factor: number): void {
    const { left, top, width, height } = this.bounds;
    const middle = { x: left + width / 2, y: top + height / 2 };
    this.drag(middle, middle, factor);
  }

  /** Brings a cell to the middle of the frame. */
  goTo(cell: Point): void {
    const { x, y } = this.viewport().centre;
    this.drag(this.toScreen(cell.x, cell.y), this.toScreen(x, y));
  }

  /** Moves as little as it must to have a cell within the middle third of the frame. */
  keepInView(cell: Point): void {
    const { left, top, width, height } = this.bounds;
    const at = this.toScreen(cell.x, cell.y);
    const held = (value: number, start: number, length: number): number =>
      Math.min(Math.max(value, start + length / 3), start + (2 * length) / 3);
    const wanted = { x: held(at.x, left, width), y: held(at.y, top, height) };
    // It goes a part of the way in each call, so that it never jumps.
    const eased = { x: at.x + (wanted.x - at.x) / 6, y: at.y + (wanted.y - at.y) / 6 };
    if (this.zoomedIn && (wanted.x !== at.x || wanted.y !== at.y)) this.drag(at, eased);
  }

  /** Shows a point at the middle of the frame, with no more than `beyond` pixels past the world's edge. */
  lookAt(point: Point, scale: number, beyond: number): void {
    this.untouched = this.awaitsAction = false;
    this.centreOn(point, scale, beyond);
  }

  private showAction(): void {
    this.action = this.findAction();
    this.awaitsAction = this.action === null;
    this.untouched = true;
    this.refit();
  }

  private leastScale(): number {
    const { bounds, world } = this;
    return Math.max(Math.min(bounds.width / world.width, bounds.height / world.height), 0.01);
  }

  private allowed(scale: number): number {
    return Math.max(Math.min(scale, maxScale), this.leastScale());
  }

  private refit(): void {
    const centre = this.viewport().centre;
    const scale = this.zoomedIn ? this.scale : 0;
    this.bounds = this.frame.getBoundingClientRect();
    const { bounds, world } = this;
    if (!this.untouched) {
      this.centreOn(centre, scale);
    } else if (bounds.height > bounds.width && this.leastScale() < smallScale) {
      // From the sky to the floor is always in view, so that what is poured is seen to land.
      const { left, right } = this.action ?? { left: world.width / 2, right: world.width / 2 };
      this.centreOn(
        { x: (left + right) / 2, y: world.height / 2 },
        Math.min(bounds.width / (right - left + 2 * actionMargin), bounds.height / world.height),
      );
    } else {
      this.centreOn(centre, 0);
    }
  }

  private centreOn({ x, y }: Point, wantedScale: number, beyond = 0): void {
    const scale = this.allowed(wantedScale);
    this.moveTo(
      this.bounds.width / 2 - x * scale,
      this.bounds.height / 2 - y * scale,
      scale,
      beyond,
    );
  }

  private moveTo(left: number, top: number, scale: number, beyond = 0): void {
    const held = (offset: number, spare: number, before = 0): number =>
      spare >= beyond
        ? Math.round(Math.max(spare / 2, Math.min(spare, before)))
        : Math.min(Math.max(offset, spare - beyond), beyond);
    this.scale = scale;
    this.left = held(left, this.bounds.width - this.world.width * scale);
    // On an upright phone the instruments lie across the top, and take all the spare height.
    const over = ui.instrumentsOpen.peek() && uprightPhone.peek() ? Infinity : headroom;
    this.top = held(top, this.bounds.height - this.world.height * scale, over);
    for (const listener of this.listeners) listener();
  }
}
