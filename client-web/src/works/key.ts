// The key of a teacher's or a maker's link. It leaves the address bar at once, since a class's wall
// is the page that gets projected, and this browser keeps it under the work's id.

import type { Work } from "generated/answers";
import { keyOnTrial, kindOf } from "../base/identity";
import { site } from "../base/site";
import { recall, remember } from "../base/storage";
import { apiJson } from "../net/api";
import { hideKey, keyInAddress } from "../net/links";
import { workKeyName } from "./copy";

const storageKey = workKeyName(site.work);

function fetchWith(key: string | null): Promise<Work> {
  keyOnTrial.value = key !== null && kindOf(key) ? key : null;
  return apiJson<Work>(`works/${site.work}`);
}

/** The page's work, as the holder of its key sees it. A wrong link does not displace a right one. */
export async function fetchWorkWithKey(): Promise<Work> {
  // Pasting the link over the same address loads nothing by itself.
  addEventListener("hashchange", () => {
    if (keyInAddress() !== null && location.pathname.includes(`/w/${site.work}`)) location.reload();
  });
  const [linked, held] = [keyInAddress(), recall(storageKey)];
  if (linked === null) return fetchWith(held);
  hideKey();
  if (held === null) remember(storageKey, linked);
  const work = await fetchWith(linked);
  if (!work.yours) return held === null ? work : fetchWith(held);
  remember(storageKey, linked);
  return work;
}
