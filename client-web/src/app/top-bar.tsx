// The room's name, the controls that act on the whole room, and the ways to other people.

import type { JSX } from "preact";
import { cssColour } from "../base/profile";
import { site } from "../base/site";
import type { Editor } from "../core/editor";
import { rulesHave } from "../core/rules";
import type { Timeline } from "../history/timeline";
import { clearWorld, toggleHistory, togglePause } from "../input/actions";
import { IconButton } from "../kit/icon-button";
import {
  ChevronDown,
  GraduationCap,
  History,
  LayoutGrid,
  Menu,
  MessageCircle,
  Pause,
  PersonStanding,
  Play,
  Redo2,
  Settings,
  StepForward,
  Trash2,
  Undo2,
  UserPlus,
  Volume2,
  VolumeX,
} from "../kit/icons";
import { showPanel } from "../kit/sheet";
import { type ConnectionStatus, hero, onlyLooking, room, toggle, ui } from "../state/state";
import { isBarred } from "../tools/choosing";
import { goToWall } from "../works/copy";

const statusLabels: Record<ConnectionStatus, string> = {
  connecting: "Connecting",
  connected: "Connected",
  reconnecting: "Reconnecting",
  closed: "Disconnected",
};
const maxFaces = 4;

function PeopleButton(): JSX.Element {
  const people = room.people.value;
  return (
    <IconButton
      icon={MessageCircle}
      label="People and chat"
      class="people"
      pressed={ui.peopleOpen.value}
      onClick={() => toggle(ui.peopleOpen)}
    >
      <span class="faces wide">
        {people.slice(0, maxFaces).map(({ id, profile }) => (
          <i key={id} style={{ background: cssColour(profile.colour) }} />
        ))}
      </span>
      {people.length}
      {ui.unread.value > 0 && <b class="unread" />}
    </IconButton>
  );
}

/** In a pupil's copy, the class takes the place of Invite. */
function WayToOthers(): JSX.Element {
  const copy = room.copy.value;
  const wall = room.permissions.value.role === "owner" && copy?.class;
  const [icon, label, run] = wall
    ? [LayoutGrid, "Class wall", () => goToWall(wall)]
    : copy
      ? [GraduationCap, "Your copy", () => showPanel("copy")]
      : [UserPlus, "Invite", () => showPanel("invite")];
  return <IconButton icon={icon} label={label} class="primary invite" worded onClick={run} />;
}

interface Props {
  editor: Editor;
  timeline: Timeline;
}

export function TopBar({ editor, timeline }: Props): JSX.Element {
  const status = room.status.value;
  const inRun = room.inRun.value;
  const paused = room.paused.value;
  const playing = hero.playing.value;
  const muted = ui.muted.value;
  const idle = !room.canDraw.value || onlyLooking.value;
  const disabled = idle || inRun || room.permissions.value.controls === "no";
  const depth = room.undoDepth.value;
  return (
    <header>
      <div class="place">
        <h1>
          <button type="button" title="Rooms" onClick={() => showPanel("rooms")}>
            <img src={site.assetUrl("icon.svg")} width="21" height="21" alt="Rooms:" />
            <b class="wide">Sandlot</b>
            <bdi>{room.title.value || site.room}</bdi>
            <ChevronDown size={15} aria-hidden="true" />
          </button>
        </h1>
        <span class={`link ${status}`} role="status" title={statusLabels[status]}>
          <span class="wide">{statusLabels[status]}</span>
        </span>
      </div>
      <div class="group">
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={idle || inRun || depth.undo === 0}
          onClick={() => editor.undo()}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Y"
          class="roomy"
          disabled={idle || depth.redo === 0}
          onClick={() => editor.redo()}
        />
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? "Play" : "Pause"}
          shortcut="Space"
          class={paused && !disabled ? "waiting" : undefined}
          disabled={disabled}
          onClick={() => togglePause(editor)}
        />
        <IconButton
          icon={StepForward}
          label="Single step"
          shortcut="."
          class="roomy"
          disabled={disabled}
          onClick={() => editor.singleStep()}
        />
        <IconButton
          icon={Trash2}
          label="Clear"
          class="roomy once"
          disabled={disabled}
          onClick={() => clearWorld(editor)}
        />
        <IconButton
          icon={History}
          label="History"
          shortcut="p"
          class="roomy once"
          pressed={ui.inPast.value}
          onClick={() => toggleHistory(timeline)}
        />
      </div>
      <div class="group end">
        {rulesHave("characters") && !isBarred("character") && (
          <IconButton
            icon={PersonStanding}
            label={playing ? "Jump out" : "Jump in"}
            class="jump"
            worded
            disabled={idle}
            onClick={() => {
              if (playing) hero.playing.value = false;
              else hero.asked.value = "view";
            }}
          />
        )}
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label="Mute"
          shortcut="u"
          class="roomy"
          pressed={muted}
          onClick={() => toggle(ui.muted)}
        />
        {room.permissions.value.role === "owner" && (
          <IconButton
            icon={Settings}
            label="Room settings"
            class="roomy"
            onClick={() => showPanel("settings")}
          />
        )}
        <PeopleButton />
        <WayToOthers />
        <IconButton icon={Menu} label="Menu" onClick={() => showPanel("menu")} />
      </div>
    </header>
  );
}
