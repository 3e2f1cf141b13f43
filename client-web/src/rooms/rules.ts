// Moving a room that is under older rules to the latest, and offering that once.

import { computed, effect } from "@preact/signals";
import { latestRulesVersion } from "generated/types";
import { site } from "../base/site";
import { recall, remember } from "../base/storage";
import { rulesVersion } from "../core/rules";
import { api, attempt, thisRoom } from "../net/api";
import { offer, onlyLooking, room, ui } from "../state/state";

/** Whether the player may move the room, or in the common room ask for a vote on that. */
export const mayMoveRules = computed(() => {
  const { role, controls } = room.permissions.value;
  const allowed = role === "owner" || (site.room === "commons" && controls !== "no");
  return rulesVersion.value < latestRulesVersion && allowed && !onlyLooking.value;
});

export function moveRules(): Promise<void> {
  return attempt(() => api(`${thisRoom}/rules`, "POST", { rules: "latest" }));
}

/** Makes the offer once in each browser, for each room and version. The menu keeps it after that. */
export function offerLatestRules(): void {
  const key = `rulesOffered.${site.room}`;
  effect(() => {
    // Someone who has never drawn has no use for the question yet.
    const cares = ui.hasDrawn.value || room.permissions.value.role === "owner";
    if (!mayMoveRules.value || !cares || recall(key) === String(latestRulesVersion)) return;
    remember(key, String(latestRulesVersion));
    offer(
      "This room has an older version of the physics. An update can be taken back.",
      "Update it",
      moveRules,
    );
  });
}
