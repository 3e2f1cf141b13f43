// The world on a plain canvas, which reads its pixels where they lie, in the module's memory.

import type { Rect } from "generated/types";
import type { Pixels, Plane } from "../core/pixels";
import type { Camera } from "./camera";
import type { Presenter } from "./presenter";

export class CanvasPresenter implements Presenter {
  readonly canvas = document.createElement("canvas");
  private readonly context: CanvasRenderingContext2D;
  private image: ImageData | null = null;
  private readonly placed = { left: 0, top: 0, scale: 0, width: 0 };

  constructor(
    private readonly pixels: Pixels,
    private readonly camera: Camera,
  ) {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (context === null) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    Object.assign(this.canvas, { className: "world", width: 0, height: 0 });
  }

  present({ left, top, right, bottom }: Rect): void {
    const image = this.imageOf(this.pixels.colours());
    this.context.putImageData(image, 0, 0, left, top, right - left, bottom - top);
    this.place();
  }

  /** Wraps a plane for `putImageData`. The wrapper is reused until the plane moves in memory. */
  private imageOf({ bytes, width, height }: Plane): ImageData {
    const { image, canvas } = this;
    const { buffer, byteOffset, length } = bytes;
    if (
      image?.data.length === length &&
      image.data.byteOffset === byteOffset &&
      image.width === width
    ) {
      return image;
    }
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.image = new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), width, height);
    return this.image;
  }

  private place(): void {
    const { placed, camera } = this;
    const { left, top, scale, world } = camera;
    if (
      placed.left === left &&
      placed.top === top &&
      placed.scale === scale &&
      placed.width === world.width
    )
      return;
    Object.assign(placed, { left, top, scale, width: world.width });
    camera.place(this.canvas, 0, 0, world.width, world.height);
    // Shrunk without smoothing, single grains and thin walls would come and go.
    this.canvas.style.imageRendering = scale * devicePixelRatio >= 1 ? "pixelated" : "auto";
  }
}
