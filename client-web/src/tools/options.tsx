// The options of the tool in hand.

import type { Signal } from "@preact/signals";
import {
  ArrowDownToLine,
  Blend,
  Check,
  Circle,
  CircleStop,
  Copy,
  FlipHorizontal2,
  FlipVertical2,
  type LucideIcon,
  RotateCw,
  Scissors,
  Shield,
  Sigma,
  Stamp,
  Trash2,
  Unlink,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Clip } from "../core/clip";
import { toggleRecording } from "../files/export";
import { IconButton } from "../kit/icon-button";
import { showPanel } from "../kit/sheet";
import { brush, offersLoose, room, ui } from "../state/state";
import type { Screen } from "../view/screen";
import { chooseTool, importPack, toggle, toolsWithMaterial } from "./actions";
import {
  claimSystemClipboard,
  copySelection,
  cutSelection,
  eraseSelection,
  startPasting,
  togglePictureFalls,
  transformClip,
} from "./clipboard";
import type { ToolController } from "./controller";
import { FamilyOptions, HandOptions } from "./solid-options";
import { saveStamp } from "./stamps";

interface Props {
  clip: Clip;
  screen: Screen;
  controller: ToolController;
}

function PasteOptions({ clip, controller }: Omit<Props, "screen">): JSX.Element {
  const falls = brush.clipFalls.value;
  // With no pointer to follow, the clip waits in the middle of the view, as if it were there already.
  const waiting = ui.byTouch.value && brush.clipUnplaced.value && !brush.clipFault.value;
  const finish = (): void => {
    if (waiting) controller.placeClip();
    if (!waiting || !brush.clipUnplaced.value) chooseTool("brush");
  };
  return (
    <div class="options">
      <IconButton
        icon={FlipHorizontal2}
        label="Flip"
        shortcut="y"
        onClick={() => transformClip(clip, "flip")}
      />
      <IconButton
        icon={FlipVertical2}
        label="Flip upside down"
        onClick={() => transformClip(clip, "upend")}
      />
      <IconButton
        icon={RotateCw}
        label="Rotate"
        shortcut="t"
        onClick={() => transformClip(clip, "turn")}
      />
      {falls !== null && (
        <IconButton
          icon={ArrowDownToLine}
          label="Let it fall"
          worded
          pressed={falls}
          onClick={() => togglePictureFalls(clip)}
        />
      )}
      <IconButton icon={Stamp} label="Keep" worded onClick={() => saveStamp(clip)} />
      {ui.byTouch.value && (
        <IconButton
          icon={X}
          label="Cancel"
          worded
          disabled={!waiting}
          onClick={() => chooseTool("brush")}
        />
      )}
      <IconButton icon={Check} label="Done" worded onClick={finish} />
    </div>
  );
}

function Toggle({
  on,
  ...look
}: {
  icon: LucideIcon;
  label: string;
  on: Signal<boolean>;
}): JSX.Element {
  return <IconButton {...look} worded pressed={on.value} onClick={() => toggle(on)} />;
}

function countSelection(): void {
  ui.countedArea.value = brush.selection.value;
  ui.instrumentsOpen.value = true;
  brush.selection.value = null;
}

export function ToolOptions({ clip, screen, controller }: Props): JSX.Element {
  const tool = brush.tool.value;
  const hasOutline = tool === "rectangle" || tool === "ellipse";
  const takeUp = (take: (clip: Clip) => boolean): void => {
    if (!take(clip)) return;
    claimSystemClipboard();
    startPasting();
  };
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
      {tool === "hand" && <HandOptions />}
      {toolsWithMaterial.includes(tool) && <FamilyOptions />}
      {tool === "paste" &&
        brush.clipFault.value &&
        room.permissions.value.role === "owner" &&
        clip.pack() && (
          <div class="options">
            <button type="button" onClick={() => importPack(clip.pack())}>
              Add its materials to this room
            </button>
          </div>
        )}
      {(hasOutline || offersLoose.value) && (
        <div class="options">
          {hasOutline && <Toggle icon={Circle} label="Outline only" on={brush.outline} />}
          {offersLoose.value && <Toggle icon={Unlink} label="Loose" on={brush.drawsLoose} />}
        </div>
      )}
      {tool === "fill" && (
        <div class="options">
          <Toggle icon={Blend} label="Over anything" on={brush.fillsOver} />
        </div>
      )}
      {brush.selection.value && (
        <div class="options">
          <IconButton icon={Copy} label="Copy" worded onClick={() => takeUp(copySelection)} />
          <IconButton icon={Scissors} label="Cut" worded onClick={() => takeUp(cutSelection)} />
          <IconButton icon={Trash2} label="Erase" worded onClick={() => eraseSelection(clip)} />
          <IconButton
            icon={Stamp}
            label="Keep"
            worded
            onClick={() => copySelection(clip) && saveStamp(clip)}
          />
          <IconButton icon={Sigma} label="Count" worded onClick={countSelection} />
          {room.permissions.value.role === "owner" && (
            <IconButton icon={Shield} label="Protect" worded onClick={() => showPanel("area")} />
          )}
        </div>
      )}
      {tool === "paste" && <PasteOptions clip={clip} controller={controller} />}
    </>
  );
}
