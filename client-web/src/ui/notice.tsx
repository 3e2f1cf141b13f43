// The lines of text that lie over the world.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { cssColour } from "../profile";
import { room, ui } from "../state";

const full = 4002;

function message(): string | null {
  const link = room.link.value;
  const refusal = link === "connected" ? null : room.refusal.value;
  if (refusal?.code === full) return `Sorry, ${refusal.reason}. Waiting for a place…`;
  if (refusal) return `The server turned us away: ${refusal.reason}.`;
  if (link === "connecting") return "Joining the room…";
  if (!room.canDraw.value) return "The connection is lost. Drawing must wait until it is back…";
  if (link === "reconnecting") return "Reconnecting… Your strokes are kept.";
  if (room.paused.value) return "Paused, for everyone here";
  if (room.speed.value < 100) return `This room is busy, and runs at ${room.speed.value}% speed`;
  return null;
}

export function Notice(): JSX.Element {
  const text = message();
  const leader = room.players.value.find(({ id }) => id === room.following.value);
  return (
    <div role="status">
      {text !== null && <p class="notice">{text}</p>}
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
        3000 + Math.min(toast.text.length, 120) * 50,
      );
    return () => clearTimeout(timer ?? undefined);
  }, [toast]);
  return (
    <div role="alert">
      {toast && (
        <p class="notice toast">
          {toast.from && (
            <bdi class="who" style={{ "--colour": cssColour(toast.from.colour) }}>
              {toast.from.name}
            </bdi>
          )}
          <bdi>{toast.text}</bdi>
        </p>
      )}
    </div>
  );
}

export function Hint(): JSX.Element | null {
  if (ui.hasPoured.value || room.link.value !== "connected") return null;
  return <p class="hint">Press and hold to pour</p>;
}

export function Readout(): JSX.Element {
  return <p class="readout">{ui.readout}</p>;
}
