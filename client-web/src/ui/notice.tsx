// The lines of text that lie over the world.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import { deleted, forbidden } from "../net/connection";
import { cssColour } from "../profile";
import { site } from "../site";
import { room, ui } from "../state";
import { showPanel } from "./sheet";

const [full, unavailable] = [4002, 4009];

function TurnedAway({
  game,
  code,
  reason,
}: {
  game: Game;
  code: number;
  reason: string;
}): JSX.Element {
  return (
    <div class="notice asks">
      <p>Sorry, {reason}.</p>
      {code === forbidden && (
        <button type="button" onClick={() => game.connection.retryNow(true)}>
          Try again
        </button>
      )}
      <button type="button" class="primary" onClick={() => showPanel("rooms")}>
        Other rooms
      </button>
    </div>
  );
}

function message(game: Game): string | null {
  const link = room.link.value;
  const refusal = link === "connected" ? null : room.refusal.value;
  if (refusal?.code === full) return `Sorry, ${refusal.reason}. Waiting for a place…`;
  if (refusal?.code === unavailable) return `Sorry, ${refusal.reason}. Trying again…`;
  if (refusal) return `The server turned us away: ${refusal.reason}.`;
  if (link === "connecting") return "Joining the room…";
  if (!room.canDraw.value) return "The connection is lost. Drawing must wait until it is back…";
  if (link === "reconnecting") return "Reconnecting… Your strokes are kept.";
  if (ui.inPast.value) {
    return game.timeline.exact.value
      ? "This is the past, and only you see it"
      : "This part was recorded under older rules, and plays by checkpoints";
  }
  if (room.standing.value.role === "watcher")
    return site.watching ? null : "Your link is for watching";
  if (!room.standing.value.mayDraw && !site.watching) return "The owner has locked drawing";
  if (room.paused.value) return "Paused, for everyone here";
  if (room.speed.value < 100) return `This room is busy, and runs at ${room.speed.value}% speed`;
  return null;
}

export function Notice({ game }: { game: Game }): JSX.Element {
  const refusal = room.refusal.value;
  const final = refusal?.code === forbidden || refusal?.code === deleted;
  const text = final ? null : message(game);
  const leader = room.players.value.find(({ id }) => id === room.following.value);
  return (
    <div role="status">
      {text !== null && <p class="notice">{text}</p>}
      {final && <TurnedAway game={game} {...refusal} />}
      {room.trouble.value && (
        <p class="notice problem">
          This room is not being saved, because {room.trouble.value}. The server keeps trying.
        </p>
      )}
      {leader && (
        <p class="notice">
          Following <bdi>{leader.name}</bdi>. Move the view to stop.
        </p>
      )}
    </div>
  );
}

export function Toast(): JSX.Element {
  const toast = ui.toast.value;
  useEffect(() => {
    const timer =
      toast &&
      setTimeout(
        () => {
          ui.toast.value = null;
        },
        (toast.action ? 9000 : 3000) + Math.min(toast.text.length, 120) * 50,
      );
    return () => clearTimeout(timer ?? undefined);
  }, [toast]);
  return (
    <div role="alert">
      {toast && (
        <p class={toast.action ? "notice toast asks" : "notice toast"}>
          {toast.from && (
            <bdi class="who" style={{ "--colour": cssColour(toast.from.colour) }}>
              {toast.from.name}
            </bdi>
          )}
          <bdi>{toast.text}</bdi>
          {toast.action && (
            <button
              type="button"
              class="plain"
              onClick={() => {
                ui.toast.value = null;
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </button>
          )}
        </p>
      )}
    </div>
  );
}

export function Hint(): JSX.Element | null {
  if (ui.hasDrawn.value || room.link.value !== "connected") return null;
  return <p class="hint">Press and hold to pour</p>;
}

export function Readout(): JSX.Element {
  return <p class="readout">{ui.readout}</p>;
}
