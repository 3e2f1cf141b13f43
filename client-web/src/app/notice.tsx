// The lines of text that lie over the world.

import { CloseCode, normalGravity, normalSpeed } from "generated/types";
import type { JSX } from "preact";
import { describeGravity } from "../base/climate";
import { site } from "../base/site";
import { nameOf } from "../base/text";
import type { Timeline } from "../history/timeline";
import { sheetsOpen, showPanel } from "../kit/sheet";
import type { Connection } from "../net/connection";
import { leader } from "../people/people";
import { room, turnedAway, ui, visit } from "../state/state";

function TurnedAway({
  connection,
  code,
  reason,
}: {
  connection: Connection;
  code: number;
  reason: string;
}): JSX.Element {
  return (
    <div class="notice asks">
      <p>Sorry, {reason}.</p>
      {code === CloseCode.forbidden && (
        <button type="button" onClick={() => connection.retryNow(true)}>
          Try again
        </button>
      )}
      <button type="button" class="primary" onClick={() => showPanel("rooms")}>
        Other rooms
      </button>
    </div>
  );
}

function connectionTrouble(): string | null {
  if (visit.kind.value !== null) return null;
  const status = room.status.value;
  const refusal = status === "connected" ? null : room.refusal.value;
  if (refusal?.code === CloseCode.full) return `Sorry, ${refusal.reason}. Waiting for a place…`;
  if (refusal?.code === CloseCode.unavailable) return `Sorry, ${refusal.reason}. Trying again…`;
  if (refusal) return `The server turned us away: ${refusal.reason}.`;
  if (status === "connecting") return "Joining the room…";
  if (!room.canDraw.value) return "The connection is lost. Drawing must wait until it is back…";
  if (status === "reconnecting") return "Reconnecting… Your strokes are kept.";
  return null;
}

function stateOfPlay(timeline: Timeline): string | null {
  if (visit.kind.value !== null) return null;
  if (ui.inPast.value) {
    return timeline.exact.value
      ? "This is the past, and only you see it"
      : "This part was recorded under older rules, and plays by checkpoints";
  }
  const gravity = room.gravity.value;
  const facts = [
    limitOnPlay(),
    gravity !== normalGravity && `Gravity is ${describeGravity(gravity)}`,
  ];
  return facts.filter(Boolean).join(" · ") || null;
}

function limitOnPlay(): string | null {
  if (room.permissions.value.role === "watcher")
    return site.watching ? null : "Your link is for watching";
  const { may_draw, controls } = room.permissions.value;
  if (!may_draw && !site.watching) {
    const byTeacher = room.copy.value?.class_paused;
    return byTeacher ? "The teacher has paused the class" : "The owner has locked drawing";
  }
  if (room.paused.value) {
    const mayPlay = controls === "yes" && !site.watching;
    return `Paused, for everyone here${mayPlay ? ". Press Play to start." : ""}`;
  }
  const speed = room.speed.value / normalSpeed;
  const percent = Math.round(room.speedPercent.value * speed);
  if (room.speedPercent.value < 100) return `This room is busy, and runs at ${percent}% speed`;
  return speed === 1 ? null : `Running at ${100 * speed}% speed`;
}

export function Notice({
  connection,
  timeline,
}: {
  connection: Connection;
  timeline: Timeline;
}): JSX.Element {
  const refusal = room.refusal.value;
  const final = refusal !== null && turnedAway.value;
  // Only trouble is worth covering a sheet for.
  const uncovered = sheetsOpen.value === 0;
  const trouble = final ? null : connectionTrouble();
  const state = final || trouble !== null || !uncovered ? null : stateOfPlay(timeline);
  const barred = !room.permissions.value.may_draw;
  const followed = uncovered && room.status.value === "connected" && room.following.value;
  return (
    <div role="status">
      {trouble !== null && <p class="notice warning">{trouble}</p>}
      {state !== null && <p class={barred ? "notice calm barred" : "notice calm"}>{state}</p>}
      {final && uncovered && <TurnedAway connection={connection} {...refusal} />}
      {room.saveError.value && (
        <p class="notice problem">
          This room is not being saved, because {room.saveError.value}. The server keeps trying.
        </p>
      )}
      {followed && (
        <p class="notice calm">
          {leader.value ? "Following " : "Waiting to follow "}
          <bdi>{nameOf(leader.value?.profile ?? followed)}</bdi>
          {leader.value ? "" : ", who has left"}. Move the view to stop.
        </p>
      )}
    </div>
  );
}

export function Offer(): JSX.Element {
  const offer = ui.offer.value;
  const accept = (): void => {
    ui.offer.value = null;
    offer?.action?.run();
  };
  return (
    <div role="alert">
      {offer && (
        <p class="notice toast asks">
          <bdi>{offer.text}</bdi>
          <button type="button" class="plain" onClick={accept}>
            {offer.action?.label}
          </button>
        </p>
      )}
    </div>
  );
}

export function Readout(): JSX.Element {
  return <p class="readout">{ui.readout}</p>;
}
