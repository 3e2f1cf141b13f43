// Opening a link. Its key takes the place of one that is held only once the server says it works.

import { batch } from "@preact/signals";
import type { KeyCheck } from "generated/answers";
import { dropKey, keepKey, keyOnTrial, keys, kindOf } from "../base/identity";
import { site } from "../base/site";
import { toast } from "../state/state";
import { apiJson } from "./api";

/** The key leaves the address bar, so that it is not shared with the address or a screenshot. */
export const hideKey = (): void =>
  history.replaceState(null, "", location.pathname + location.search);

export const keyInAddress = (): string | null =>
  new URLSearchParams(location.hash.slice(1)).get("key");

async function takeKeyFromAddress(): Promise<void> {
  const key = keyInAddress();
  if (key === null) return;
  const kind = kindOf(key);
  if (kind === undefined) {
    toast("That link is damaged. Check that it was copied whole.");
    return;
  }
  const held = keys.value[kind];
  if (held !== undefined && held !== key) keyOnTrial.value = key;
  else if (keepKey(key)) hideKey();

  // The host's page is in no room, and any room answers for the host's key.
  const path = `rooms/${site.room || "commons"}/check-key`;
  const answer = await apiJson<KeyCheck>(path, "POST", { key }).catch(() => null);
  if (answer === null) return;
  batch(() => {
    if (keyOnTrial.value === key) keyOnTrial.value = null;
    if (!answer.works) dropKey(key);
    if (!answer.works || keepKey(key)) hideKey();
  });
  if (answer.works) return;
  const kept = keys.value[kind] ? " This browser keeps the one that it had." : "";
  toast(`That link has been revoked, or is for another room.${kept}`);
}

export function listenForLinks(): void {
  void takeKeyFromAddress();
  addEventListener("hashchange", takeKeyFromAddress);
}
