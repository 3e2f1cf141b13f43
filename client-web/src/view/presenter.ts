// A way of putting the core's pixels on the page. The screen chooses one.

import type { Rect } from "generated/types";

export interface Presenter {
  readonly canvas: HTMLCanvasElement;
  /** Shows the pixels where the camera has them. Those in `changed` are new since the last call. */
  present(changed: Rect): void;
}
