// Holds a button in the world down, or flips a toggle.

import type { Point } from "generated/types";
import type { Core } from "../core/core";

/** A button comes up half a second after the last press. */
const repeatMs = 250;

export class Presser {
  private timer = 0;

  constructor(private readonly core: Pick<Core, "world" | "editor">) {}

  /** Returns whether there was anything at the cell that the player may press. */
  press(at: Point): boolean {
    const { world, editor } = this.core;
    const kind = world.materialAt(at)?.pressing ?? "none";
    if (kind === "none" || !editor.press(at)) return false;
    this.release();
    if (kind === "held") this.timer = setInterval(() => editor.press(at), repeatMs);
    return true;
  }

  release(): void {
    clearInterval(this.timer);
  }
}
