// Puts the core's pixels on a canvas. The canvas reads them where they lie, in the module's memory.

import type { Core } from "../core/core";
import type { Camera } from "./camera";

export class Presenter {
  framesDrawn = 0;
  readonly canvas = document.createElement("canvas");
  private readonly context: CanvasRenderingContext2D;
  private image: ImageData | null = null;

  constructor(
    private readonly core: Core,
    private readonly camera: Camera,
  ) {
    const context = this.canvas.getContext("2d", { alpha: false });
    if (context === null) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    this.canvas.className = "world";
    this.canvas.hidden = true;
    this.canvas.addEventListener("contextrestored", () =>
      context.putImageData(this.pixels(), 0, 0),
    );
  }

  /** Copies the rectangle at `changed`, an address in the core, to the canvas. */
  present(changed: number): void {
    const { core } = this;
    const left = core.word(changed, 0);
    const top = core.word(changed, 1);
    const width = core.word(changed, 2) - left;
    const height = core.word(changed, 3) - top;
    this.context.putImageData(this.pixels(), 0, 0, left, top, width, height);
    this.framesDrawn++;
  }

  place(): void {
    const { left, top, scale } = this.camera;
    const { style, width, height } = this.canvas;
    style.translate = `${left}px ${top}px`;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
    // Shrunk without smoothing, single grains and thin walls would come and go.
    style.imageRendering = scale * devicePixelRatio >= 1 ? "pixelated" : "auto";
  }

  /** Made anew only when the pixels have moved: the memory grew, or the world is another. */
  private pixels(): ImageData {
    const { wasm } = this.core;
    const width = wasm.width();
    const height = wasm.height();
    const { image, canvas } = this;
    if (
      image?.data.length === width * height * 4 &&
      image.data.byteOffset === wasm.pixels() &&
      image.width === width
    ) {
      return image;
    }
    if (canvas.hidden || canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height, hidden: false });
      this.camera.setWorldSize(width, height);
    }
    const bytes = new Uint8ClampedArray(wasm.memory.buffer, wasm.pixels(), width * height * 4);
    this.image = new ImageData(bytes, width, height);
    return this.image;
  }
}
