// Where the world lies on the screen. Everything that turns cells into pixels, or back, asks here.

export interface Point {
  x: number;
  y: number;
}

export class Camera {
  /** CSS pixels to a cell. */
  scale = 1;
  /** The world's top left corner, within the frame. */
  left = 0;
  top = 0;
  private world = { width: 1, height: 1 };
  private bounds: DOMRect;

  constructor(
    private readonly frame: HTMLElement,
    private readonly onMove: () => void,
  ) {
    this.bounds = frame.getBoundingClientRect();
    new ResizeObserver(() => this.fit()).observe(frame);
  }

  setWorldSize(width: number, height: number): void {
    this.world = { width, height };
    this.fit();
  }

  /** The cell under a point of the viewport. It may be outside the world. */
  toCell(clientX: number, clientY: number): Point {
    return {
      x: Math.floor((clientX - this.bounds.left - this.left) / this.scale),
      y: Math.floor((clientY - this.bounds.top - this.top) / this.scale),
    };
  }

  /** The middle of a cell, in the viewport. */
  toScreen(x: number, y: number): Point {
    return {
      x: this.bounds.left + this.left + (x + 0.5) * this.scale,
      y: this.bounds.top + this.top + (y + 0.5) * this.scale,
    };
  }

  private fit(): void {
    this.bounds = this.frame.getBoundingClientRect();
    const { width, height } = this.bounds;
    this.scale = Math.max(Math.min(width / this.world.width, height / this.world.height), 0.01);
    this.left = Math.round((width - this.world.width * this.scale) / 2);
    this.top = Math.round((height - this.world.height * this.scale) / 2);
    this.onMove();
  }
}
