// Keeps the player's character in view.

import type { Point } from "generated/types";
import { reducedMotion, ui } from "../state/state";
import type { Camera } from "../view/camera";

/** It zooms in until about so many cells are in view, at least. */
const cellsInView = { width: 130, height: 160 };
const closestScale = 5;
/** At the world's edge the view goes on, so that the character is not under a thumb. */
const thumbPixels = 120;
const easingMs = 140;
/** The character may be this share of the view from its middle before the camera moves. */
const slack = { x: 0.04, y: 0.12 };

export class Follower {
  private zooming = false;
  private last: Point | null = null;
  private settled = true;

  constructor(private readonly camera: Camera) {}

  /** The player has just jumped in. */
  begin(): void {
    this.zooming = true;
  }

  /** Returns whether it has further to go. While the character stands still, the player may look about. */
  follow(at: Point, elapsedMs: number): boolean {
    const { camera } = this;
    const { bounds, left, top, scale } = camera;
    const moved = at.x !== this.last?.x || at.y !== this.last.y;
    this.last = at;
    if (!moved && this.settled && !this.zooming) return false;

    const fitting = Math.min(
      bounds.width / cellsInView.width,
      bounds.height / cellsInView.height,
      closestScale,
    );
    this.zooming &&= scale < fitting * 0.99;
    const share = this.zooming && reducedMotion.matches ? 1 : 1 - Math.exp(-elapsedMs / easingMs);
    const eased = (offset: number, pixels: number, wanted: number, loose: number): number => {
      const middle = (pixels / 2 - offset) / scale;
      const free = (loose * pixels) / scale;
      return middle + share * (Math.min(Math.max(middle, wanted - free), wanted + free) - middle);
    };
    const centre = {
      x: eased(left, bounds.width, at.x, slack.x),
      y: eased(top, bounds.height, at.y, slack.y),
    };
    const isWholeInView = !camera.zoomedIn && !this.zooming;
    if (!isWholeInView)
      camera.lookAt(
        centre,
        this.zooming ? scale * (fitting / scale) ** share : scale,
        ui.byTouch.peek() ? thumbPixels : 0,
      );
    this.settled = Math.hypot(camera.left - left, camera.top - top) < 0.2;
    return this.zooming || !this.settled;
  }
}
