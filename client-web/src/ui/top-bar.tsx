// The room's name, who is here, and the controls that act on the whole room.

import { Activity, Pause, Play, StepForward, Trash2, Users } from "lucide-preact";
import type { JSX } from "preact";
import { clearWorld, singleStep, togglePause } from "../actions";
import type { Game } from "../game";
import { cssColour, type Profile } from "../profile";
import { site } from "../site";
import { type Link, room, showStats } from "../state";
import { IconButton } from "./icon-button";

const linkLabels: Record<Link, string> = {
  connecting: "Connecting",
  connected: "Connected",
  reconnecting: "Reconnecting",
};

export function TopBar({ game, profile }: { game: Game; profile: Profile }): JSX.Element {
  const link = room.link.value;
  const paused = room.paused.value;
  const disabled = !room.canDraw.value;
  return (
    <header>
      <img src={site.assetUrl("icon.svg").href} width="21" height="21" alt="" />
      <h1>
        <span class="wide">Sandlot</span> <span class="room">{site.room}</span>
      </h1>
      <span class={`link ${link}`} role="status" title={linkLabels[link]}>
        <span class="wide">{linkLabels[link]}</span>
      </span>
      {link === "connected" && (
        <span class="players" title="Players here">
          <Users size={15} aria-hidden="true" /> {room.players.value}
        </span>
      )}
      <bdi
        class="me wide"
        title="What others call you"
        style={{ "--colour": cssColour(profile.colour) }}
      >
        {profile.name}
      </bdi>
      <div class="controls">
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
          disabled={disabled}
          onClick={() => singleStep(game)}
        />
        <IconButton
          icon={Trash2}
          label="Clear"
          disabled={disabled}
          onClick={() => clearWorld(game)}
        />
        <IconButton
          icon={Activity}
          label="Stats"
          shortcut="I"
          pressed={showStats.value}
          onClick={() => {
            showStats.value = !showStats.value;
          }}
        />
      </div>
    </header>
  );
}
