// The options of the hand, and of a material that comes in several ways or colours.

import type { Handling } from "generated/types";
import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  Cog,
  Grab,
  type LucideIcon,
  Pin,
  Unlink,
} from "lucide-preact";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import { familyOf } from "../core/materials";
import { IconButton } from "../kit/icon-button";
import { brush, brushMaterial } from "../state/state";
import { chooseMaterial } from "./actions";

const handlings: [Handling, string, LucideIcon][] = [
  ["grab", "Grab", Grab],
  ["loosen", "Set loose", Unlink],
  ["pin", "Pin", Pin],
  ["motor", "Motor", Cog],
];
const arrows: Record<string, LucideIcon> = {
  left: ArrowLeft,
  up: ArrowUp,
  down: ArrowDown,
  right: ArrowRight,
};

export function HandOptions(): JSX.Element {
  return (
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
  );
}

/** The choice among the members of a family: an arrow for each way, or else their last words. */
export function FamilyOptions(): JSX.Element | null {
  const family = brushMaterial.value ? familyOf(brushMaterial.value) : [];
  if (family.length < 2) return null;
  return (
    <div class="options">
      {family.map((member) => {
        const word = member.name.replace(`${member.family}-`, "");
        const pressed = member === brushMaterial.value;
        const choose = (): void => chooseMaterial(member);
        const verb = member.family === "fan" ? "Blow" : "Point";
        const arrow = Object.hasOwn(arrows, word) ? arrows[word] : undefined;
        return arrow ? (
          <IconButton
            key={word}
            icon={arrow}
            label={`${verb} ${word}`}
            pressed={pressed}
            onClick={choose}
          />
        ) : (
          <button key={word} type="button" aria-pressed={pressed} onClick={choose}>
            {labelOf(word)}
          </button>
        );
      })}
    </div>
  );
}
