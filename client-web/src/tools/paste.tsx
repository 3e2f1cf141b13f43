// The tool that is in hand while there is a clip to lay.

import type { Point } from "generated/types";
import type { JSX } from "preact";
import type { Clip } from "../core/clip";
import { IconButton } from "../kit/icon-button";
import {
  ArrowDownToLine,
  Check,
  FlipHorizontal2,
  FlipVertical2,
  RotateCw,
  Stamp,
  X,
} from "../kit/icons";
import { brush, importPack, noteDrawing, room, toast, ui } from "../state/state";
import { chooseTool } from "./choosing";
import { togglePictureFalls, transformClip } from "./clipboard";
import { saveStamp } from "./stamps";
import type { Tool, ToolContext } from "./tool";

function clipCorner(centre: Point): Point {
  const { width = 0, height = 0 } = brush.clipImage.value ?? {};
  return { x: centre.x - (width >> 1), y: centre.y - (height >> 1) };
}

function pasteAt(clip: Clip, centre: Point): void {
  const fault = clip.paste(clipCorner(centre));
  if (fault === "") brush.clipUnplaced.value = false;
  else toast(`That cannot be pasted here: ${fault}.`);
}

function ClipButtons(context: ToolContext): JSX.Element {
  const { clip, camera } = context;
  const falls = brush.clipFalls.value;
  // With no pointer to follow, the clip waits in the middle of the view, as if it were there already.
  const waiting = ui.byTouch.value && brush.clipUnplaced.value && !brush.clipFault.value;
  const finish = (): void => {
    if (waiting) {
      noteDrawing();
      camera.awaitAction(false);
      pasteAt(clip, camera.viewport().centre);
    }
    if (!waiting || !brush.clipUnplaced.value) chooseTool("brush");
  };
  // Lucide names a flip by its axis, so the vertical one swaps left and right.
  return (
    <div class="options">
      <IconButton
        icon={FlipVertical2}
        label="Flip"
        shortcut="y"
        onClick={() => transformClip(clip, "flip")}
      />
      <IconButton
        icon={FlipHorizontal2}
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
      <IconButton icon={Stamp} label="Keep" class="once" worded onClick={() => saveStamp(clip)} />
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

export const paste: Tool = {
  label: "Paste",
  icon: Stamp,
  key: null,
  get about() {
    if (brush.clipFault.value) return `It cannot go here: ${brush.clipFault.value}.`;
    return ui.byTouch.value
      ? "Drag it to where it should go, or press Done."
      : "Press where it should go.";
  },
  needs: null,
  draws: true,
  press: ({ clip }) => ({ release: (at) => pasteAt(clip, at) }),
  preview({ camera }, { at }) {
    if (brush.clipFault.value || !(at || brush.clipUnplaced.value)) return {};
    const corner = clipCorner(at ?? camera.viewport().centre);
    return { clip: { image: brush.clipImage.value, corner } };
  },
  Options: (context) => (
    <>
      {brush.clipFault.value && room.permissions.value.role === "owner" && context.clip.pack() && (
        <div class="options">
          <button type="button" onClick={() => importPack(context.clip.pack())}>
            Add its materials to this room
          </button>
        </div>
      )}
      <ClipButtons {...context} />
    </>
  ),
};
