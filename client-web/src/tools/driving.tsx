// Drives a motor for as long as an arrow key or a button is held.

import type { Point } from "generated/types";
import type { JSX } from "preact";
import { ArrowLeft, ArrowRight } from "../kit/icons";
import { brush, toast } from "../state/state";
import type { ToolContext } from "./tool";

/** A motor stops by itself, some time after it was last driven. */
const repeatMs = 250;
let timer = 0;
let frame = 0;
let heldWay = 0;

export const isDriving = (): boolean =>
  brush.tool.value === "hand" && brush.handling.value === "drive";

export function chooseMotor({ hand, world }: ToolContext, near: Point): void {
  if (world.ready && !hand.chooseMotor(near))
    toast("There is no motor to drive. Choose “Motor” and press the middle of a wheel.");
}

function follow(context: ToolContext): void {
  const hub = context.hand.driven;
  if (hub) context.camera.keepInView({ x: (hub.left + hub.right) / 2, y: hub.top });
  frame = requestAnimationFrame(() => follow(context));
}

/** `way` is 1 for clockwise, or to the right, -1 for the other way, and 0 to stop. */
export function drive(context: ToolContext, way: number): void {
  const { hand, camera, world } = context;
  if (way === heldWay || !world.ready) return;
  heldWay = way;
  clearInterval(timer);
  cancelAnimationFrame(frame);
  if (way !== 0 && hand.driven === undefined) {
    const { left, top, right, bottom } = camera.visibleCells();
    chooseMotor(context, { x: (left + right) / 2, y: (top + bottom) / 2 });
  }
  hand.drive(way);
  if (way === 0) return;
  timer = setInterval(() => hand.drive(way), repeatMs);
  follow(context);
}

export function DriveButtons(context: ToolContext): JSX.Element | null {
  if (!isDriving()) return null;
  const stop = (): void => drive(context, 0);
  return (
    <div class="pedals">
      {[ArrowLeft, ArrowRight].map((Icon, side) => (
        <button
          key={side}
          type="button"
          aria-label={side === 0 ? "Drive left" : "Drive right"}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            drive(context, 2 * side - 1);
          }}
          onLostPointerCapture={stop}
          onContextMenu={(event) => event.preventDefault()}
        >
          <Icon size={30} aria-hidden="true" />
        </button>
      ))}
    </div>
  );
}
