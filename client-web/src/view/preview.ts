// What a tool is about to do, laid over the world: a shape's cells, a selection, or a clip.

import type { Point, Rect, Span } from "generated/types";
import { cssColour } from "../base/profile";
import type { Camera } from "./camera";

export class Preview {
  readonly element = document.createElement("div");
  private readonly spans = document.createElement("canvas");
  private readonly clip = document.createElement("canvas");
  private readonly box = document.createElement("div");
  private readonly guide = document.createElement("div");
  /** Where each part that is showing lies, in cells. */
  private readonly shown = new Map<HTMLElement, Rect>();
  private clipImage: ImageData | null = null;

  constructor(private readonly camera: Camera) {
    this.element.className = "preview";
    this.box.className = "selection";
    this.clip.className = "clip";
    this.spans.className = "spans";
    camera.onMove(() => {
      for (const [part, box] of this.shown) this.show(part, box);
    });
  }

  showBox(box: Rect | null): void {
    this.show(this.box, box);
  }

  /** The rim of a box or ellipse that is being dragged, which may paint little of what it covers. */
  showGuide(box: Rect | null, round: boolean, words = ""): void {
    this.guide.dataset.words = words;
    this.guide.className = round ? "guide round" : "guide";
    this.show(this.guide, box);
  }

  showClip(image: ImageData | null, { x, y }: Point): void {
    if (image !== null && image !== this.clipImage) {
      Object.assign(this.clip, { width: image.width, height: image.height });
      this.clip.getContext("2d")?.putImageData(image, 0, 0);
    }
    this.clipImage = image;
    this.show(
      this.clip,
      image && { left: x, top: y, right: x + image.width, bottom: y + image.height },
    );
  }

  showSpans(layers: { spans: Span[]; colour: number }[], opacity: number): void {
    const { width, height } = this.camera.world;
    if (this.spans.width !== width || this.spans.height !== height)
      Object.assign(this.spans, { width, height });
    const context = this.spans.getContext("2d");
    if (context === null) return;
    context.clearRect(0, 0, width, height);
    for (const { spans, colour } of layers) {
      context.fillStyle = cssColour(colour);
      for (const { y, left, right } of spans) context.fillRect(left, y, right - left + 1, 1);
    }
    this.spans.style.opacity = String(opacity);
    this.show(this.spans, { left: 0, top: 0, right: width, bottom: height });
  }

  hideSpans(): void {
    this.show(this.spans, null);
  }

  private show(part: HTMLElement, box: Rect | null): void {
    if (box === null) {
      if (this.shown.delete(part)) part.remove();
      return;
    }
    if (!this.shown.has(part)) this.element.append(part);
    this.shown.set(part, box);
    this.camera.place(part, box.left, box.top, box.right - box.left, box.bottom - box.top);
  }
}
