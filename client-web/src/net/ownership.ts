// Records the rooms that a player visits, and has an owner keep a copy of their key.

import { computed, effect, signal } from "@preact/signals";
import { CloseCode } from "generated/types";
import { keys } from "../base/identity";
import { site } from "../base/site";
import { forget, recall, remember } from "../base/storage";
import { offer, room, toast, turnedAway, ui, visit } from "../state/state";
import { backUpIdentity } from "./backup";
import { forgetRoom, noteVisit } from "./known-rooms";

/** After this many undoable steps, the owner is reminded to keep the owner link. */
const stepsWorthKeeping = 12;

const connected = computed(() => room.status.value === "connected");
const owning = computed(() => room.permissions.value.role === "owner" && !keys.value.host);

/** Whether the settings are to open on the owner link. */
export const ownerLinkWanted = signal(false);

export function noteOwnerLinkShown(): void {
  remember(`ownerLinkShown.${site.room}`, "yes");
}

/** Spares an owner the greeting in a room, as a teacher is spared it in each pupil's copy. */
export function noteGreeted(name: string): void {
  remember(`greeted.${name}`, "yes");
}

/** How long the room may take to hear of a new key. */
const newKeyMs = 3000;
let linksBeingReplaced = 0;

/** An owner by link is no owner between revoking it and presenting the next, and is not told so. */
export function whileReplacingLink<T>(replacing: Promise<T>): Promise<T> {
  linksBeingReplaced++;
  return replacing.finally(() => setTimeout(() => linksBeingReplaced--, newKeyMs));
}

function greet(): void {
  if (recall(`greeted.${site.room}`)) return;
  noteGreeted(site.room);
  // One who came to run a course is not thinking of rooms.
  if (visit.isCourse) return;
  toast("This room is yours. Keep its owner link, which is in the room’s settings.");
}

/** Tells a browser that was greeted as an owner, now or on an earlier visit, that it is none. */
function noteLoss(): void {
  if (!recall(`greeted.${site.room}`) || linksBeingReplaced > 0) return;
  forget(`greeted.${site.room}`);
  toast("You no longer own this room: the host has unseated you, or your link was revoked.");
}

/** At most once a day, until the owner has looked at the link. */
function nudge(): void {
  const today = new Date().toDateString();
  if (recall(`ownerLinkShown.${site.room}`) || recall("nudgedOn") === today) return;
  remember("nudgedOn", today);
  offer("Only this browser can prove that the room is yours.", "Keep the owner link", () => {
    ownerLinkWanted.value = true;
    ui.panel.value = "settings";
  });
}

export function lookAfterOwnership(): void {
  effect(() => {
    if (connected.value && (owning.value || !room.listed.value)) noteVisit(site.room);
  });
  effect(() => {
    if (!connected.value || !owning.value) return;
    backUpIdentity(keys.value.owner);
    if (!site.watching) greet();
  });
  effect(() => {
    if (room.permissions.value.role !== "owner" && connected.value && !site.watching) noteLoss();
  });
  effect(() => {
    const worthKeeping = room.undoDepth.value.undo >= stepsWorthKeeping;
    if (worthKeeping && owning.value && !site.watching && ui.offer.value === null) nudge();
  });
  effect(() => {
    if (!turnedAway.value) return;
    // The room would refuse whatever an open sheet or offer asked of it.
    ui.panel.value = ui.offer.value = null;
    if (room.refusal.peek()?.code === CloseCode.deleted) forgetRoom(site.room);
  });
}
