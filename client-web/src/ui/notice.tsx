// One line over the world, when something about the room needs saying.

import type { JSX } from "preact";
import { room } from "../state";

function message(): string | null {
  const link = room.link.value;
  if (link !== "connected" && room.refusal.value !== "") {
    return `The server turned us away: ${room.refusal.value}. Trying again…`;
  }
  if (link === "connecting") return "Joining the room…";
  if (!room.canDraw.value) return "The connection is lost. Drawing must wait until it is back…";
  if (link === "reconnecting") return "Reconnecting… Your strokes are kept.";
  if (room.paused.value) return "Paused, for everyone here";
  if (room.speed.value < 100) return `This room is busy, and runs at ${room.speed.value}% speed`;
  return null;
}

export function Notice(): JSX.Element {
  const text = message();
  return <div role="status">{text !== null && <p class="notice">{text}</p>}</div>;
}
