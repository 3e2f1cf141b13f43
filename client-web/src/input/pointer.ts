// Mouse, pen, touch and wheel. One pointer works the tool; two fingers, or the middle button, move
// the camera. Within another page, the wheel and a single finger are left to scroll that.

import type { Point } from "generated/types";
import { site } from "../base/site";
import { brush, onlyLooking, type ToolName, ui } from "../state/state";
import type { ToolController } from "../tools/controller";
import type { Camera } from "../view/camera";

/** A fast mouse reports many points a frame. This many keep a curve round. */
const maxPointsPerMove = 3;
/** A finger's mark shows at once, but is kept from the room until it has stayed or moved this much. */
const tentative = { ms: 100, pixels: 12 };
/** A second finger makes the first one's stroke half of a pinch, if it comes within either of these. */
const pinches = [
  { ms: 250, pixels: Number.POSITIVE_INFINITY },
  { ms: 800, pixels: 40 },
];
const repeatLiftMs = 1000;
const [leftButton, middleButton, rightButton, penEraser] = [0, 1, 2, 5];

function toolFor(event: PointerEvent): ToolName | null {
  if (onlyLooking.value || event.button === middleButton) return "pan";
  if (event.button === rightButton || event.button === penEraser) return "erase";
  if (event.button !== leftButton) return null;
  return event.altKey ? "pick" : brush.tool.value;
}

/** The point midway between the first two fingers, and how far apart they are. */
function spreadOf(points: Point[]): Point & { apart: number } {
  const [a = { x: 0, y: 0 }, b = a] = points;
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, apart: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

export function listenToPointers(frame: HTMLElement, camera: Camera, tools: ToolController): void {
  const down = new Map<number, Point>();
  let panning = false;
  /** Where and when the first finger came down, and the furthest that it has been from there. */
  let finger: { from: Point; since: number; reach: number; timer: number } | null = null;
  /** Where the pointer that works the tool is in the window, and whether Shift is held. */
  let last: (Point & { square: boolean }) | null = null;

  if (site.embedded) frame.style.touchAction = "pan-x pan-y";
  const scrollsThePage = (fingers: number): boolean => site.embedded && fingers === 1;
  const cellOf = (event: PointerEvent): Point => camera.toCell(event.clientX, event.clientY);
  const aim = (): void => {
    tools.moveTo(last && !onlyLooking.value ? camera.toCell(last.x, last.y) : null, last?.square);
  };
  const pointAt = (event: MouseEvent | null): void => {
    last = event && { x: event.clientX, y: event.clientY, square: event.shiftKey };
    aim();
  };
  /** A finger that has lifted points at nothing. */
  const forgetFinger = (): void => {
    if (finger === null) return;
    clearTimeout(finger.timer);
    finger = null;
    pointAt(null);
    // Say it again later: over a slow link the stroke's last frames may bring its ring back for others.
    setTimeout(() => last ?? aim(), repeatLiftMs);
  };
  const abandon = (): void => {
    tools.cancel();
    down.clear();
    forgetFinger();
  };
  const isHalfAPinch = (now: number): boolean =>
    pinches.some(({ ms, pixels }) => finger && now - finger.since < ms && finger.reach < pixels);

  frame.addEventListener("pointerdown", (event) => {
    const tool = toolFor(event);
    const touch = event.pointerType === "touch";
    // Only a finger may join a finger, so a palm that rests beside a pen is ignored.
    if (tool === null || (down.size > 0 && !(touch && ui.byTouch.value))) return;
    const at = { x: event.clientX, y: event.clientY };
    down.set(event.pointerId, at);
    frame.setPointerCapture(event.pointerId);
    ui.byTouch.value = touch;
    // A finger would otherwise leave the focus, and the on-screen keyboard, with a text field.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    panning = down.size > 1 || tool === "pan";
    if (down.size === 1 && event.button === leftButton && tools.pressButton(cellOf(event), tool))
      return;
    if (panning) {
      if (isHalfAPinch(event.timeStamp)) tools.takeBack();
      else tools.cancel();
      forgetFinger();
      return;
    }
    last = { ...at, square: event.shiftKey };
    tools.press(cellOf(event), tool, touch);
    if (touch) {
      const timer = setTimeout(() => tools.confirm(), tentative.ms);
      finger = { from: at, since: event.timeStamp, reach: 0, timer };
    }
  });

  frame.addEventListener("pointermove", (event) => {
    // The release happened where we could not see it.
    if (down.has(event.pointerId) && event.buttons === 0) abandon();
    if (!down.has(event.pointerId)) {
      if (down.size > 0 || event.pointerType === "touch") return;
      ui.byTouch.value = false;
      pointAt(event);
      return;
    }
    const at = { x: event.clientX, y: event.clientY };
    const before = spreadOf([...down.values()]);
    down.set(event.pointerId, at);
    if (event.pointerType === "touch" && scrollsThePage(down.size)) return;
    if (panning) {
      const after = spreadOf([...down.values()]);
      if (last) last = { ...last, ...at };
      camera.drag(before, after, after.apart / before.apart);
      return;
    }
    if (finger) {
      finger.reach = Math.max(finger.reach, spreadOf([finger.from, at]).apart);
      if (finger.reach > tentative.pixels) tools.confirm();
    }
    // A page on plain http has no coalesced events.
    const path = event.getCoalescedEvents?.() ?? [];
    const every = Math.ceil(path.length / maxPointsPerMove);
    for (const [i, point] of path.slice(0, -1).entries()) {
      if ((i + 1) % every === 0) tools.moveTo(cellOf(point), event.shiftKey);
    }
    pointAt(event);
  });

  frame.addEventListener("pointerup", (event) => {
    if (!down.delete(event.pointerId)) return;
    tools.release();
    forgetFinger();
  });
  for (const type of ["pointercancel", "lostpointercapture"] as const) {
    frame.addEventListener(type, (event) => down.has(event.pointerId) && abandon());
  }
  frame.addEventListener("pointerleave", () => down.size === 0 && pointAt(null));
  // Without this, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  frame.addEventListener(
    "touchstart",
    (event) => {
      if (event.cancelable && !scrollsThePage(event.touches.length)) event.preventDefault();
    },
    { passive: false },
  );
  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  // On Linux, letting go of the middle button would paste.
  for (const type of ["pointerup", "mouseup", "auxclick"] as const) {
    frame.addEventListener(
      type,
      (event) => event.button === middleButton && event.preventDefault(),
    );
  }
  onlyLooking.subscribe(() => {
    abandon();
    aim();
  });
  addEventListener("blur", abandon);
  document.addEventListener("visibilitychange", abandon);

  // A pointer that lies still is over another cell once the view has moved. The view may move in the
  // middle of a frame, which must end first.
  camera.onMove(() => queueMicrotask(aim));
  for (const type of ["keydown", "keyup"] as const) {
    addEventListener(type, ({ key, shiftKey }) => {
      if (key !== "Shift" || last === null) return;
      last.square = shiftKey;
      aim();
    });
  }

  frame.addEventListener(
    "wheel",
    (event) => {
      if (site.embedded && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const at = { x: event.clientX, y: event.clientY };
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      // A pinch on a trackpad comes as small turns with Ctrl held.
      const notches = Math.max(-1.5, Math.min(pixels / (event.ctrlKey ? 25 : 100), 1.5));
      camera.drag(at, { x: at.x - event.deltaX, y: at.y }, 1.25 ** -notches);
      pointAt(event);
    },
    { passive: false },
  );
}
