// The world on a plain canvas, with the core's light on a small one that is stretched over it.

import type { Core } from "../core/core";
import type { Address } from "../core/exports";
import type { Box } from "../state";
import type { Camera } from "./camera";
import type { Presenter } from "./screen";

/** A canvas that reads its pixels where they lie, in the module's memory. */
class Layer {
  readonly canvas = document.createElement("canvas");
  readonly context: CanvasRenderingContext2D;
  private image: ImageData | null = null;

  constructor(
    private readonly core: Core,
    className: string,
    alpha: boolean,
  ) {
    const context = this.canvas.getContext("2d", { alpha });
    if (context === null) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    Object.assign(this.canvas, { className, width: 0, height: 0 });
  }

  /** Made anew only when the pixels have moved: the memory grew, or the world is another. */
  pixels(address: Address, width: number, height: number): ImageData {
    const { image, canvas } = this;
    const length = width * height * 4;
    if (
      image?.data.length === length &&
      image.data.byteOffset === address &&
      image.width === width
    ) {
      return image;
    }
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const bytes = new Uint8ClampedArray(this.core.wasm.memory.buffer, address, length);
    this.image = new ImageData(bytes, width, height);
    return this.image;
  }
}

export class CanvasPresenter implements Presenter {
  readonly element = document.createElement("div");
  readonly canvas: HTMLCanvasElement;
  private readonly world: Layer;
  private readonly light: Layer;
  private readonly placed = { left: 0, top: 0, scale: 0, width: 0 };

  constructor(
    private readonly core: Core,
    private readonly camera: Camera,
  ) {
    this.world = new Layer(core, "world", false);
    this.light = new Layer(core, "light", true);
    this.canvas = this.world.canvas;
    this.element.className = "layers";
    this.element.append(this.canvas, this.light.canvas);
  }

  present({ left, top, right, bottom }: Box): void {
    const { wasm } = this.core;
    const { width, height } = this.camera.world;
    const pixels = this.world.pixels(wasm.pixels(), width, height);
    this.world.context.putImageData(pixels, 0, 0, left, top, right - left, bottom - top);
    this.light.canvas.hidden = wasm.light() === 0;
    if (wasm.light() !== 0) {
      const block = wasm.light_block();
      const light = this.light.pixels(
        wasm.light(),
        Math.ceil(width / block),
        Math.ceil(height / block),
      );
      this.light.context.putImageData(light, 0, 0);
    }
    this.place();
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
    camera.place(this.element, 0, 0, world.width, world.height);
    // Shrunk without smoothing, single grains and thin walls would come and go.
    this.canvas.style.imageRendering = scale * devicePixelRatio >= 1 ? "pixelated" : "auto";
  }
}
