// The changes that this browser's player has brought about, in any room.

import { signal } from "@preact/signals";
import { recallJson, remember } from "./storage";

const key = "discoveries.v1";

/** How many have been noted since the book was last opened. */
export const unseenDiscoveries = signal(0);

/** Their keys, the oldest first. It reads the storage each time, which other tabs write too. */
export const discovered = (): string[] => recallJson<string[]>(key, []);

export function noteDiscovery(discovery: string): void {
  const known = discovered();
  if (!known.includes(discovery) && remember(key, JSON.stringify([...known, discovery])))
    unseenDiscoveries.value++;
}
