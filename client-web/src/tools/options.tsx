// The options of the tool in hand: its own, its material's, and the selection's.

import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import { familyOf } from "../core/materials";
import { IconButton } from "../kit/icon-button";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "../kit/icons";
import { brush, brushMaterial } from "../state/state";
import { tools } from "./list";
import { chooseMaterial } from "./materials";
import { SelectionOptions } from "./select";
import type { ToolContext } from "./tool";

const arrows: Record<string, LucideIcon> = {
  left: ArrowLeft,
  up: ArrowUp,
  down: ArrowDown,
  right: ArrowRight,
};

/** The choice among the members of a family: an arrow for each direction, or else a word each. */
function FamilyOptions(): JSX.Element | null {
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

export function ToolOptions({ context }: { context: ToolContext }): JSX.Element {
  const { Options, usesMaterial } = tools[brush.tool.value];
  const selected = brush.selection.value !== null;
  return (
    <div class={usesMaterial && !selected ? "tool-options" : "tool-options alone"}>
      {selected && <SelectionOptions clip={context.clip} />}
      {usesMaterial && <FamilyOptions />}
      {Options && <Options {...context} />}
    </div>
  );
}
