// Shows the core's pixels: with WebGL2 where there is a real one, and on a plain canvas otherwise.

import type { Core } from "../core/core";
import type { Address } from "../core/exports";
import { site } from "../site";
import type { Box } from "../state";
import type { Camera, Point } from "./camera";
import { CanvasPresenter } from "./canvas-presenter";
import { wordsPerCursor } from "./cursors";
import { GlPresenter, hardwareGl } from "./gl-presenter";

export interface Presenter {
  readonly element: HTMLElement;
  /** What a recording should capture. */
  readonly canvas: HTMLCanvasElement;
  /** Shows the pixels, of which those in `changed` are new, where the camera has them. */
  present(changed: Box): void;
}

export class Screen {
  readonly element = document.createElement("div");
  framesDrawn = 0;
  private presenter!: Presenter;
  private readonly changed: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  private stale: "all" | "camera" | null = "all";

  constructor(
    private readonly core: Core,
    private readonly camera: Camera,
    private readonly requestFrame: () => void,
  ) {
    const gl = site.effects === "off" ? null : hardwareGl(site.effects === "on");
    const plain = (): void => this.use(new CanvasPresenter(core, camera));
    const fancy = (context: WebGL2RenderingContext): void => {
      try {
        this.use(new GlPresenter(context, core, camera));
      } catch (error) {
        console.warn("Sandlot: drawing without effects:", error);
        plain();
      }
    };
    if (gl === null) plain();
    else fancy(gl);
    // Until a lost context comes back, if it ever does, play goes on without effects.
    gl?.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      plain();
    });
    gl?.canvas.addEventListener("webglcontextrestored", () => fancy(gl));
    this.element.addEventListener("contextrestored", () => this.redraw(), true);
    camera.onMove(() => {
      this.stale ??= "camera";
      requestFrame();
    });
  }

  get canvas(): HTMLCanvasElement {
    return this.presenter.canvas;
  }

  get renderer(): "webgl2" | "2d" {
    return this.presenter instanceof GlPresenter ? "webgl2" : "2d";
  }

  redraw(): void {
    this.stale = "all";
    this.requestFrame();
  }

  /** `address` is of the rectangle that the core has redrawn, or 0. */
  present(address: Address): void {
    const { core, camera, changed } = this;
    const width = core.wasm.width();
    const height = core.wasm.height();
    if (this.framesDrawn === 0 || camera.world.width !== width || camera.world.height !== height) {
      camera.setWorld(width, height, this.someonesCursor());
    }
    if (address === 0 && this.stale === null) return;
    const all = this.stale === "all";
    changed.left = all || address === 0 ? 0 : core.word(address, 0);
    changed.top = all || address === 0 ? 0 : core.word(address, 1);
    changed.right = all ? width : address && core.word(address, 2);
    changed.bottom = all ? height : address && core.word(address, 3);
    this.stale = null;
    this.presenter.present(changed);
    this.framesDrawn++;
  }

  private use(presenter: Presenter): void {
    this.presenter = presenter;
    this.element.replaceChildren(presenter.element);
    this.redraw();
  }

  /** The middle one from left to right, so that it is where someone really is. */
  private someonesCursor(): Point | null {
    const { core } = this;
    const list = core.wasm.cursors();
    const cursors = Array.from({ length: core.word(list, 0) }, (_, i) => ({
      x: core.word(list, 2 + i * wordsPerCursor),
      y: core.word(list, 3 + i * wordsPerCursor),
    }));
    return cursors.sort((a, b) => a.x - b.x)[cursors.length >> 1] ?? null;
  }
}
