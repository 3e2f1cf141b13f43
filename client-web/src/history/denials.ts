// Asks the room whether this player may fork it, publish from it or teach with it.

import type { Denials, RoomStatus } from "generated/answers";
import { useApi } from "../kit/sheet";
import { thisRoom } from "../net/api";

/** Undefined until the room has answered. */
export function useDenials(): Denials | undefined {
  return useApi<RoomStatus>(thisRoom).value?.denied;
}
