// The room's name, the controls that act on the whole room, and the ways to other people.

import {
  ChevronDown,
  History,
  Menu,
  MessageCircle,
  Pause,
  Play,
  Redo2,
  Settings,
  StepForward,
  Trash2,
  Undo2,
  UserPlus,
  Volume2,
  VolumeX,
} from "lucide-preact";
import type { JSX } from "preact";
import { clearWorld, redo, singleStep, toggle, toggleHistory, togglePause, undo } from "../actions";
import type { Game } from "../game";
import { cssColour } from "../profile";
import { site } from "../site";
import { type Link, onlyLooking, room, ui } from "../state";
import { IconButton } from "./icon-button";
import { showPanel } from "./sheet";

const linkLabels: Record<Link, string> = {
  connecting: "Connecting",
  connected: "Connected",
  reconnecting: "Reconnecting",
};
const maxFaces = 4;

function PeopleButton(): JSX.Element {
  const players = room.players.value;
  return (
    <IconButton
      icon={MessageCircle}
      label="People and chat"
      class="people"
      pressed={ui.peopleOpen.value}
      onClick={() => toggle(ui.peopleOpen)}
    >
      <span class="faces wide">
        {players.slice(0, maxFaces).map(({ id, colour }) => (
          <i key={id} style={{ background: cssColour(colour) }} />
        ))}
      </span>
      {players.length}
      {ui.unread.value > 0 && <b class="unread" />}
    </IconButton>
  );
}

export function TopBar({ game }: { game: Game }): JSX.Element {
  const link = room.link.value;
  const paused = room.paused.value;
  const muted = ui.muted.value;
  const idle = !room.canDraw.value || onlyLooking.value;
  const disabled = idle || room.standing.value.controls === "no";
  const steps = room.steps.value;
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
        <span class={`link ${link}`} role="status" title={linkLabels[link]}>
          <span class="wide">{linkLabels[link]}</span>
        </span>
      </div>
      <div class="group">
        <IconButton
          icon={Undo2}
          label="Undo"
          shortcut="Ctrl+Z"
          disabled={idle || steps.undo === 0}
          onClick={() => undo(game)}
        />
        <IconButton
          icon={Redo2}
          label="Redo"
          shortcut="Ctrl+Y"
          class="roomy"
          disabled={idle || steps.redo === 0}
          onClick={() => redo(game)}
        />
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? "Play" : "Pause"}
          shortcut="Space"
          disabled={disabled}
          onClick={() => togglePause(game)}
        />
        <IconButton
          icon={StepForward}
          label="Single step"
          shortcut="."
          class="roomy"
          disabled={disabled}
          onClick={() => singleStep(game)}
        />
        <IconButton
          icon={Trash2}
          label="Clear"
          class="roomy"
          disabled={disabled}
          onClick={() => clearWorld(game)}
        />
        <IconButton
          icon={History}
          label="History"
          shortcut="p"
          class="roomy"
          pressed={ui.inPast.value}
          onClick={() => toggleHistory(game)}
        />
      </div>
      <div class="group end">
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label="Mute"
          shortcut="u"
          class="roomy"
          pressed={muted}
          onClick={() => toggle(ui.muted)}
        />
        {room.standing.value.role === "owner" && (
          <IconButton
            icon={Settings}
            label="Room settings"
            class="roomy"
            onClick={() => showPanel("settings")}
          />
        )}
        <PeopleButton />
        <IconButton
          icon={UserPlus}
          label="Invite"
          class="primary invite"
          worded
          onClick={() => showPanel("invite")}
        />
        <IconButton icon={Menu} label="Menu" onClick={() => showPanel("menu")} />
      </div>
    </header>
  );
}
