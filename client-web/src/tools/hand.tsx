// The hand, which drags loose pieces, sets solids loose, joins them, and drives their motors.

import type { Deed, Point } from "generated/types";
import type { LucideIcon } from "lucide-preact";
import { rulesHave } from "../core/rules";
import { IconButton } from "../kit/icon-button";
import { Activity, Cog, Gamepad2, Grab, Minus, Pin, Spline, Unlink } from "../kit/icons";
import { brush, type HandUse } from "../state/state";
import { chooseMotor } from "./driving";
import type { Aim, Tool, ToolContext, ToolPreview } from "./tool";

const uses: [HandUse, string, LucideIcon, string?][] = [
  ["grab", "Grab", Grab, "drag, throw"],
  ["loosen", "Set loose", Unlink],
  ["pin", "Pin", Pin, "hinge, axle, pivot"],
  ["motor", "Motor", Cog, "engine, wheel, spin, winch"],
  ["rope", "Rope", Spline, "string, chain, cable, tie"],
  ["spring", "Spring", Activity, "suspension, elastic"],
  ["weld", "Weld", Minus, "glue, strut, join"],
  ["drive", "Drive", Gamepad2, "steer, car"],
];

const isLine = (use: HandUse): use is "rope" | "spring" | "weld" =>
  use === "rope" || use === "spring" || use === "weld";
const needsJoints = (use: HandUse): boolean => isLine(use) || use === "drive";

const [taken, partner, refused] = [0xffd24a, 0x4ab8ff, 0xff5a5a];

function wordsFor(deed: Deed, use: HandUse): string {
  const words: Partial<Record<Deed, string>> = {
    loosen: "Comes loose",
    free: "Comes free",
    mount: "Turns on the world",
    hinge: "Turns on the blue",
    change_hub: use === "motor" ? "Drives, or reverses" : "Turns freely",
  };
  return words[deed] ?? "";
}

function preview({ hand, world }: ToolContext, { from, at }: Aim): ToolPreview {
  const use = brush.handling.value;
  if (!world.ready || !rulesHave(needsJoints(use) ? "joints" : "pieces")) return {};
  if (use === "drive") {
    const box = hand.driven;
    return { marks: [], guide: box && { box, round: true } };
  }
  if (at === null || (use === "grab" && from !== null)) return {};
  if (isLine(use)) {
    if (from === null) return {};
    const { works, cells } = hand.planJoin(use, from, at);
    return { marks: [{ spans: cells, colour: works ? taken : refused }] };
  }
  const plan = hand.planUse(use, at);
  const words = wordsFor(plan.deed, use);
  return {
    marks: [
      { spans: plan.deed === "wake" ? [] : plan.cells, colour: taken },
      { spans: plan.partner, colour: partner },
    ],
    guide: words !== "" && plan.place ? { box: plan.place, round: true, words } : undefined,
  };
}

export const hand: Tool = {
  label: "Hand",
  icon: Grab,
  key: ";",
  about: "Drag or throw a loose piece. Or set solids loose, join them, and give them motors.",
  needs: { feature: "pieces", what: "The hand" },
  uses: uses.map(([use, label, icon, otherNames]) => ({
    label,
    icon,
    otherNames,
    choose() {
      brush.handling.value = use;
    },
  })),
  pressesButtons: () => !isLine(brush.handling.value),
  preview,
  press(context, from) {
    let grip: Point | null = null;
    return {
      move(at) {
        if (brush.handling.value !== "grab" || (grip?.x === at.x && grip.y === at.y)) return;
        grip = at;
        context.hand.use("grab", at);
        this.undoable = true;
      },
      release(at) {
        const use = brush.handling.value;
        if (use === "drive") chooseMotor(context, at);
        else if (isLine(use)) context.hand.join(use, from, at);
        else if (use !== "grab") context.hand.use(use, at);
      },
      end() {
        if (grip) context.hand.use("let_go", grip);
      },
    };
  },
  Options: () => (
    <div class="options">
      {uses
        .filter(([use]) => rulesHave("joints") || !needsJoints(use))
        .map(([use, label, icon]) => (
          <IconButton
            key={use}
            icon={icon}
            label={label}
            worded
            pressed={brush.handling.value === use}
            onClick={() => {
              brush.handling.value = use;
            }}
          />
        ))}
    </div>
  ),
};
