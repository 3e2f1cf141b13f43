// What a new player is told until their first stroke. It keeps to open sky, and waits if there is none.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEmpty } from "../core/materials";
import type { World } from "../core/world";
import { brush, room, ui } from "../state/state";
import type { Camera } from "../view/camera";

/** Where it may be, the best first, in percent of the way down the view. */
const places = [36, 28, 20, 12, 44, 52, 60, 68, 4, 76, 84, 92];
const checkMs = 500;
const samplePixels = 3;
/** What else has words or buttons over the world. */
const neighbours = ".sign, .starters, .notice, .caption, .options, .minimap, .instruments";

interface Props {
  world: World;
  camera: Camera;
}

function isClear({ left, top, right, bottom }: DOMRect, { world, camera }: Props): boolean {
  for (const neighbour of document.querySelectorAll(neighbours)) {
    const box = neighbour.getBoundingClientRect();
    if (box.left < right && box.right > left && box.top < bottom && box.bottom > top) return false;
  }
  for (let y = top; y < bottom; y += samplePixels) {
    for (let x = left; x < right; x += samplePixels) {
      const material = world.materialAt(camera.toCell(x, y));
      if (material && !isEmpty(material)) return false;
    }
  }
  return true;
}

function PlacedHint(props: Props): JSX.Element {
  const words = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const hint = words.current as HTMLElement;
    let place: number | undefined;
    const fitsAt = (percent?: number): boolean => {
      hint.style.top = `${percent}%`;
      return percent !== undefined && isClear(hint.getBoundingClientRect(), props);
    };
    const settle = (): void => {
      if (!fitsAt(place)) place = places.find(fitsAt);
      hint.style.visibility = place === undefined ? "hidden" : "";
    };
    settle();
    const timer = setInterval(settle, checkMs);
    return () => clearInterval(timer);
  }, [room.empty.value]);
  return (
    <p ref={words} class="hint">
      Press and hold to pour
    </p>
  );
}

export function Hint(props: Props): JSX.Element | null {
  const wanted =
    !ui.hasDrawn.value && brush.tool.value === "brush" && !room.played.value && !room.paused.value;
  return wanted && room.status.value === "connected" ? <PlacedHint {...props} /> : null;
}
