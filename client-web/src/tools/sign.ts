// The sign tool. Dragging a sign moves it, and a press opens the one that is there, or a new one.

import type { Point } from "generated/types";
import { Signpost } from "../kit/icons";
import { ui } from "../state/state";
import type { Tool, ToolContext } from "./tool";

/** A press that moves no further than this is not a drag. */
const dragThresholdCells = 4;

function moveOrOpen({ world, editor, signs }: ToolContext, from: Point, to: Point): void {
  if (world.materialAt(to) === undefined) return;
  const sign = signs.signAt(from);
  if (sign && Math.hypot(to.x - from.x, to.y - from.y) > dragThresholdCells) {
    const at = { x: sign.at.x + to.x - from.x, y: sign.at.y + to.y - from.y };
    if (world.materialAt(at)) editor.moveSign(sign.at, at);
    return;
  }
  ui.signInHand.value = sign
    ? { ...sign, standing: true }
    : { at: to, kind: "text", text: "", standing: false };
  ui.panel.value = "sign";
}

export const sign: Tool = {
  label: "Sign",
  icon: Signpost,
  key: "'",
  otherNames: "text, label, note, thermometer, temperature, gauge, pressure, clock",
  about: "Press to put up words, a thermometer, a gauge or a clock. Drag one to move it.",
  needs: { feature: "signs", what: "A sign" },
  press: (context, from) => ({ release: (to) => moveOrOpen(context, from, to) }),
};
