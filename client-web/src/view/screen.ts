// Shows the core's pixels: with WebGL2 where there is a real one, and on a plain canvas otherwise.

import type { Rect } from "generated/types";
import { site } from "../base/site";
import type { Pixels } from "../core/pixels";
import { reducedMotion, ui } from "../state/state";
import type { Camera } from "./camera";
import { CanvasPresenter } from "./canvas-presenter";
import { GlPresenter, hardwareGl } from "./gl-presenter";
import type { Presenter } from "./presenter";

const nothing: Rect = { left: 0, top: 0, right: 0, bottom: 0 };

function isWithin(inner: Rect, outer: Rect): boolean {
  const { left, top, right, bottom } = inner;
  return left >= outer.left && top >= outer.top && right <= outer.right && bottom <= outer.bottom;
}

function sharedPart(a: Rect, b: Rect): Rect {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return right > left && bottom > top ? { left, top, right, bottom } : nothing;
}

export class Screen {
  readonly element = document.createElement("div");
  framesDrawn = 0;
  private readonly gl: WebGL2RenderingContext | null;
  private withEffects: GlPresenter | null = null;
  private shedding = false;
  private presenter!: Presenter;
  /** What must be shown again even if no pixel has changed. */
  private stale: "all" | "camera" | null = "all";
  /** Whether pixels that were out of view have changed, and the canvas lacks them. */
  private hasUnshown = false;

  constructor(
    private readonly pixels: Pixels,
    private readonly camera: Camera,
    private readonly requestFrame: () => void,
  ) {
    this.gl = site.effects === "off" ? null : hardwareGl(site.effects === "on");
    this.prepareEffects();
    // Until a lost context comes back, if it ever does, play goes on without effects.
    this.gl?.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.withEffects = null;
      this.choosePresenter();
    });
    this.gl?.canvas.addEventListener("webglcontextrestored", () => this.prepareEffects());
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

  /** Goes without WebGL2, unless the address insists on it, or takes it up again. */
  shedEffects(shedding: boolean): void {
    // A recording would stay on the canvas that it began with.
    if (shedding === this.shedding || site.effects === "on" || ui.recording.peek()) return;
    this.shedding = shedding;
    if (this.withEffects !== null) this.choosePresenter();
  }

  /** Shakes the picture for a blast of so many cells, if it is a large one. */
  shake(cells: number): void {
    const most = Math.min(Math.sqrt(cells) / 4 - 1.5, 10);
    if (most <= 0 || reducedMotion.matches) return;
    const translate = [1, -0.8, 0.6, -0.45, 0.3, -0.15, 0].map(
      (share) => `${most * share * (Math.random() - 0.5)}px ${most * share}px`,
    );
    this.canvas.animate({ translate }, 250 + 25 * most);
  }

  redraw(): void {
    this.stale = "all";
    this.requestFrame();
  }

  /** `changed` is where the core has redrawn its pixels, if anywhere. Only `area` need be shown. */
  present(changed: Rect | null, area: Rect): void {
    const { camera } = this;
    const { width, height } = this.pixels.size;
    if (this.framesDrawn === 0 || camera.world.width !== width || camera.world.height !== height) {
      camera.setWorld(width, height);
      this.stale = "all";
    }
    const world = { left: 0, top: 0, right: width, bottom: height };
    const isWhole = this.stale === "all" || isWithin(world, area);
    if (changed === null && this.stale === null && !(isWhole && this.hasUnshown)) return;
    // What was left out may have come into view, or be wanted now that the world stands still.
    const all = this.stale === "all" || (this.hasUnshown && (isWhole || this.stale === "camera"));
    const due = all ? world : (changed ?? nothing);
    this.hasUnshown = !isWhole && (this.hasUnshown || !isWithin(due, area));
    this.stale = null;
    this.presenter.present(isWhole ? due : sharedPart(due, area));
    this.framesDrawn++;
  }

  private prepareEffects(): void {
    try {
      this.withEffects = this.gl && new GlPresenter(this.gl, this.pixels, this.camera);
    } catch (error) {
      console.warn("Sandlot: drawing without effects:", error);
    }
    this.choosePresenter();
  }

  private choosePresenter(): void {
    const withEffects = this.shedding ? null : this.withEffects;
    this.presenter = withEffects ?? new CanvasPresenter(this.pixels, this.camera);
    this.element.replaceChildren(this.presenter.canvas);
    this.redraw();
  }
}
