// Mouse, pen and touch. One pointer draws at a time; the room pours for as long as it is down.

import { effect, untracked } from "@preact/signals";
import { eraserId } from "../core/materials";
import type { Game } from "../game";
import { brush } from "../state";
import type { Point } from "../view/camera";

/** A fast mouse reports many points a frame. This many keep a curve round. */
const maxPointsPerMove = 3;
const rightButton = 2;
const penEraserButton = 5;

export function listenToPointers(game: Game): void {
  const { frame, camera } = game;
  let drawing: { pointer: number; erases: boolean } | null = null;
  let cell: Point | null = null;

  const strokeTo = (to: Point): void => game.strokeTo(to, drawing?.erases ? eraserId : undefined);
  const pointAt = (next: Point | null): void => {
    cell = next;
    game.cursors.showOwn(cell, brush.radius.value);
    game.hover(cell);
  };
  const lift = (): void => {
    if (drawing === null) return;
    drawing = null;
    game.act((wasm) => wasm.lift());
  };
  const isOther = (event: PointerEvent): boolean =>
    drawing !== null && event.pointerId !== drawing.pointer;

  frame.addEventListener("pointerdown", (event) => {
    const erases = event.button === rightButton || event.button === penEraserButton;
    if (drawing !== null || (event.button !== 0 && !erases)) return;
    drawing = { pointer: event.pointerId, erases };
    frame.setPointerCapture(event.pointerId);
    const at = camera.toCell(event.clientX, event.clientY);
    strokeTo(at);
    pointAt(at);
  });

  frame.addEventListener("pointermove", (event) => {
    if (isOther(event)) return;
    // The release happened where we could not see it.
    if (event.buttons === 0) lift();
    const at = camera.toCell(event.clientX, event.clientY);
    if (drawing !== null) {
      // A page on plain http has no coalesced events.
      const path = event.getCoalescedEvents?.() ?? [];
      const every = Math.ceil(path.length / maxPointsPerMove);
      for (const [i, point] of path.slice(0, -1).entries()) {
        if ((i + 1) % every === 0) strokeTo(camera.toCell(point.clientX, point.clientY));
      }
      strokeTo(at);
    }
    pointAt(at);
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    frame.addEventListener(type, (event) => {
      if (!isOther(event)) lift();
    });
  }
  frame.addEventListener("pointerleave", (event) => {
    if (!isOther(event)) pointAt(null);
  });
  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", lift);
  document.addEventListener("visibilitychange", lift);

  // A brush that changes under a pointer that does not move.
  effect(() => {
    void [brush.material.value, brush.radius.value];
    untracked(() => {
      if (drawing !== null && cell !== null) strokeTo(cell);
      if (cell !== null) pointAt(cell);
    });
  });
}
