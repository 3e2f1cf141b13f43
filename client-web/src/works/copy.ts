// What the page knows and does in a pupil's copy of a class's world.

import { computed, effect } from "@preact/signals";
import type { CopyOfClass, Enrolment, RoomStatus } from "generated/answers";
import { keys } from "../base/identity";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { recall, remember } from "../base/storage";
import { api, apiJson, attempt, thisRoom } from "../net/api";
import { room } from "../state/state";

export const workKeyName = (id: string): string => `key.work.${id}`;

export const startAgain = (): Promise<void> =>
  attempt(() => api(`${thisRoom}/start-again`, "POST"));

function takeCopy(copy: CopyOfClass | null): void {
  room.copy.value = copy;
  if (copy?.yours && copy.pupil !== profile.peek().name)
    profile.value = { ...profile.peek(), name: copy.pupil };
}

export async function renameCopy(name: string): Promise<void> {
  const { pupil } = await apiJson<Enrolment>(`${thisRoom}/pupil`, "PATCH", { name });
  const copy = room.copy.peek();
  takeCopy(copy && { ...copy, pupil });
}

export function goToWall(id: string): void {
  // A copy's owner key is its class's, and may be all that this browser was given.
  const { owner } = keys.peek();
  if (owner && recall(workKeyName(id)) === null) remember(workKeyName(id), owner);
  location.assign(site.url(`w/${id}`));
}

/** Keeps `room.copy` true, and the name on the wall the same as the pupil's own. */
export function followClass(): void {
  let isCopy = true;
  let asked = 0;
  effect(() => {
    // A new name shows in the title, and the teacher's pause in the other two.
    void [room.title.value, room.permissions.value, room.paused.value];
    if (room.status.value !== "connected" || !isCopy) return;
    const number = ++asked;
    apiJson<RoomStatus>(thisRoom).then(
      ({ copy }) => {
        if (number !== asked) return;
        takeCopy(copy);
        isCopy = copy !== null;
      },
      () => {},
    );
  });
  computed(() => profile.value.name).subscribe((name) => {
    const copy = room.copy.peek();
    // Without the focus, the name has come from another tab, and may be the next pupil's.
    if (copy?.yours && name !== copy.pupil && document.hasFocus())
      void attempt(() => renameCopy(name));
  });
}
