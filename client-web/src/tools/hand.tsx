// The hand, which drags loose pieces, or with one press loosens, pins or motorises a solid.

import type { Handling, Point } from "generated/types";
import { Cog, Grab, type LucideIcon, Pin, Unlink } from "lucide-preact";
import { IconButton } from "../kit/icon-button";
import { brush } from "../state/state";
import type { Tool } from "./tool";

const handlings: [Handling, string, LucideIcon][] = [
  ["grab", "Grab", Grab],
  ["loosen", "Set loose", Unlink],
  ["pin", "Pin", Pin],
  ["motor", "Motor", Cog],
];

const otherNames: Partial<Record<Handling, string>> = {
  grab: "drag, throw",
  pin: "hinge, axle, pivot",
  motor: "engine, wheel, spin",
};

export const hand: Tool = {
  label: "Hand",
  icon: Grab,
  key: ";",
  about: "Drag or throw a loose piece. Or set a solid loose, pin it, or give it a motor.",
  needs: { feature: "pieces", what: "The hand" },
  uses: handlings.map(([handling, label, icon]) => ({
    label,
    icon,
    otherNames: otherNames[handling],
    choose() {
      brush.handling.value = handling;
    },
  })),
  pressesButtons: () => true,
  press({ editor }) {
    let grip: Point | null = null;
    return {
      move(at) {
        if (brush.handling.value !== "grab" || (grip?.x === at.x && grip.y === at.y)) return;
        grip = at;
        editor.handle("grab", at);
        this.undoable = true;
      },
      release(at) {
        if (brush.handling.value !== "grab") editor.handle(brush.handling.value, at);
      },
      end() {
        if (grip) editor.handle("let_go", grip);
      },
    };
  },
  Options: () => (
    <div class="options">
      {handlings.map(([handling, label, icon]) => (
        <IconButton
          key={handling}
          icon={icon}
          label={label}
          worded
          pressed={brush.handling.value === handling}
          onClick={() => {
            brush.handling.value = handling;
          }}
        />
      ))}
    </div>
  ),
};
