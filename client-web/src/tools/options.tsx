// The options that lie over the world: the tool's own, its material's, and the selection's.

import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  CircleStop,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import { familyOf } from "../core/materials";
import { toggleRecording } from "../files/export";
import { IconButton } from "../kit/icon-button";
import { brush, brushMaterial, ui } from "../state/state";
import type { Screen } from "../view/screen";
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

export function ToolOptions({
  context,
  screen,
}: {
  context: ToolContext;
  screen: Screen;
}): JSX.Element {
  const { Options, usesMaterial } = tools[brush.tool.value];
  return (
    <>
      {ui.recording.value && (
        <div class="options">
          <IconButton
            icon={CircleStop}
            label="Stop recording"
            class="recording"
            worded
            onClick={() => toggleRecording(screen)}
          />
        </div>
      )}
      {usesMaterial && <FamilyOptions />}
      {Options && <Options {...context} />}
      {brush.selection.value && <SelectionOptions clip={context.clip} />}
    </>
  );
}
