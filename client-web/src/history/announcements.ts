// Tells the player what the room has done to everyone's world, and how a vote has ended.

import type { Announcement, Motion, Poll, PollDetails, Sharing } from "generated/types";
import { site } from "../base/site";
import { nameOf } from "../base/text";
import { room, toast, ui } from "../state/state";
import { offerToRestore } from "./checkpoints";

/** What is said to whoever asked for it, and what follows their name for everyone else. */
const wordings: Partial<Record<Motion, [own: string, others: string]>> = {
  clear: ["The world is cleared.", "cleared the world."],
  load: ["Another world is open.", "opened another world."],
  restore: ["The room is restored.", "restored the room to an earlier moment."],
  move_rules: ["This room has the newest physics now.", "moved this room to the newest physics."],
};

let fillsEmptyRoom = false;

/** The player has picked a scene for an empty room, so there will be nothing to take back. */
export function expectFirstScene(): void {
  fillsEmptyRoom = true;
}

let settleLoad: (opened: boolean) => void = () => {};

/** Whether the world that this player is about to ask for is opened, once any vote on it is over. */
export function outcomeOfLoad(): Promise<boolean> {
  settleLoad(false);
  return new Promise((settle) => {
    settleLoad = settle;
  });
}

export function announce({ motion, by, yours, checkpoint }: Announcement): void {
  if (motion === "load" || motion === "restore") room.replacements.value++;
  if (motion === "load") settleLoad(yours);
  const wording = wordings[motion];
  if (wording === undefined) return;
  // Bidi isolates stop a right-to-left name from reordering the sentence.
  const text = yours ? wording[0] : `\u2068${nameOf(by)}\u2069 ${wording[1]}`;
  // An earlier offer to restore a checkpoint is out of date now that the world has changed again.
  ui.offer.value = null;
  const isNoNews = yours && motion === "load" && fillsEmptyRoom;
  fillsEmptyRoom = false;
  if (isNoNews) return;
  const mayRestore = room.permissions.value.controls !== "no" && !site.watching;
  if (mayRestore && checkpoint > 0) offerToRestore(text, checkpoint);
  else toast(text);
}

const reasonsForLosing: Record<Sharing, string> = {
  none: "and needed more for than against",
  among_newcomers: "but those who came in the last two minutes share one vote and cannot win alone",
  within_address: "but those at one address share three votes",
};

export function announceOutcome({ motion, outcome, yes, no, lost_by }: Poll & PollDetails): void {
  if (outcome === "passed") {
    toast("The vote passed.");
    return;
  }
  if (motion === "load") settleLoad(false);
  toast(
    `The vote did not pass. It had ${yes} for and ${no} against, ${reasonsForLosing[lost_by]}.`,
  );
}
