// Selecting a rectangle of the world, and what can be done with one.

import type { JSX } from "preact";
import type { Clip } from "../core/clip";
import { IconButton } from "../kit/icon-button";
import { Copy, Scissors, Shield, Sigma, SquareDashed, Stamp, Trash2 } from "../kit/icons";
import { showPanel } from "../kit/sheet";
import { brush, room, ui } from "../state/state";
import {
  claimSystemClipboard,
  copySelection,
  cutSelection,
  eraseSelection,
  startPasting,
} from "./clipboard";
import { saveStamp } from "./stamps";
import { boxBetween, type Tool } from "./tool";

export const select: Tool = {
  label: "Select",
  icon: SquareDashed,
  key: "s",
  otherNames: "copy, cut, paste, flip, rotate, stamp, count",
  about: "Drag around something to copy it or keep it as a stamp.",
  needs: null,
  press: (_, from) => ({
    release(to) {
      brush.selection.value = from.x === to.x && from.y === to.y ? null : boxBetween(from, to);
    },
  }),
  preview: (_, { from, at }) => (from && at ? { selection: boxBetween(from, at) } : {}),
};

function countSelection(): void {
  ui.countedArea.value = brush.selection.value;
  ui.instrumentsOpen.value = true;
  brush.selection.value = null;
}

/** Shown whenever there is a selection, whichever tool is in hand. */
export function SelectionOptions({ clip }: { clip: Clip }): JSX.Element {
  const takeUp = async (take: (clip: Clip) => Promise<boolean>): Promise<void> => {
    if (!(await take(clip))) return;
    claimSystemClipboard();
    void startPasting();
  };
  return (
    <div class="options once">
      <IconButton icon={Copy} label="Copy" worded onClick={() => takeUp(copySelection)} />
      <IconButton icon={Scissors} label="Cut" worded onClick={() => takeUp(cutSelection)} />
      <IconButton icon={Trash2} label="Erase" worded onClick={() => eraseSelection(clip)} />
      <IconButton
        icon={Stamp}
        label="Keep"
        worded
        onClick={async () => (await copySelection(clip)) && saveStamp(clip)}
      />
      <IconButton icon={Sigma} label="Count" worded onClick={countSelection} />
      {room.permissions.value.role === "owner" && (
        <IconButton icon={Shield} label="Protect" worded onClick={() => showPanel("area")} />
      )}
    </div>
  );
}
