// Asks the room whether this player may fork it, publish from it or teach with it.

import { useApi } from "../kit/sheet";
import { type Denials, thisRoom } from "../net/api";

/** Undefined until the room has answered. */
export function useDenials(): Denials | undefined {
  return useApi<{ denied: Denials }>(thisRoom).value?.denied;
}
