// What the sign tool does when it is let go.

import type { Point } from "generated/types";
import type { Core } from "../core/core";
import { rulesAreOutdated } from "../core/materials";
import { ui } from "../state/state";
import type { SignsOverlay } from "../view/signs";

/** A press that wanders less than this many cells is no drag. */
const slip = 4;

/** Dragging a sign moves it. A press opens the one that is there, or a new one. */
export function useSignTool(
  { world, editor }: Pick<Core, "world" | "editor">,
  signs: SignsOverlay,
  from: Point,
  to: Point,
): void {
  if (rulesAreOutdated.value || world.materialAt(to) === undefined) return;
  const sign = signs.signAt(from);
  if (sign && Math.hypot(to.x - from.x, to.y - from.y) > slip) {
    const at = { x: sign.at.x + to.x - from.x, y: sign.at.y + to.y - from.y };
    const takenDown =
      world.materialAt(at) && editor.putSign({ at: sign.at, kind: "text", text: "" });
    if (takenDown && !editor.putSign({ ...sign, at })) editor.putSign(sign);
    return;
  }
  ui.signInHand.value = sign
    ? { ...sign, standing: true }
    : { at: to, kind: "text", text: "", standing: false };
  ui.panel.value = "sign";
}
