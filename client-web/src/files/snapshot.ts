// Saves the world as a PNG.

import type { Core } from "../core/core";
import { ui } from "../state/state";
import { download, saveFromRoom } from "./export";

/**
 * Only the page knows the smoke that is on its screen, so it makes the picture itself. It asks the
 * room if it shows something else, has only been sent the cells that are in view, or draws
 * characters over them.
 */
export async function savePicture({ pixels, session }: Core): Promise<void> {
  const isPartial = session.counters().feed === "cells" || document.querySelector(".figure");
  if (ui.view.peek() !== "normal" || ui.inPast.peek() || isPartial)
    return saveFromRoom("image.png");
  const { bytes, width, height } = pixels.colours();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes), width), 0, 0);
  canvas.toBlob((png) => png && download(png, "png"));
}
