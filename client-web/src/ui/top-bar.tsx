// The room's name, the controls that act on the whole room, and the ways to other people.

import {
  ChevronDown,
  Menu,
  MessageCircle,
  Pause,
  Play,
  StepForward,
  Trash2,
  UserPlus,
  Volume2,
  VolumeX,
} from "lucide-preact";
import type { JSX } from "preact";
import { clearWorld, singleStep, toggle, togglePause } from "../actions";
import type { Game } from "../game";
import { cssColour } from "../profile";
import { site } from "../site";
import { type Link, room, ui } from "../state";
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
  const disabled = !room.canDraw.value;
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
