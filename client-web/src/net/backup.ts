// A backup of the keys to an owner's rooms. A browser may delete what a page has stored, as Safari
// does after a week away, so the server keeps a copy of the secret and owner keys in a cookie.

import type { Backup } from "generated/answers";
import { keepKey, secret, secretIsNew, settleSecret, storedKeys } from "../base/identity";
import { site } from "../base/site";
import { api, apiJson } from "./api";
import { knownRooms } from "./known-rooms";

const path = "browser/backup";
/** The first part of a backup. The secret follows, and then `room:key` for each room. */
const version = "1";
const maxBackupLength = 3900;
let mayOverwrite = !secretIsNew();

/** Brings back the secret and keys, if storage has lost them. If it fails, the next visit tries. */
export async function recoverIdentity(): Promise<void> {
  if (mayOverwrite) return;
  const answer = await apiJson<Backup>(path).catch(() => null);
  if (answer === null) return;
  const [format, older = "", ...rooms] = answer.backup.split(".");
  if (answer.backup !== "" && format !== version) return;
  settleSecret(older);
  for (const [room = "", key = ""] of rooms.map((entry) => entry.split(":"))) {
    if (storedKeys(room).owner === undefined) keepKey(key, room);
  }
  mayOverwrite = true;
}

/** Writes the copy, which also starts its 400 days again. The rooms visited last go first. */
export function backUpIdentity(ownerKeyHere: string | undefined): void {
  if (!mayOverwrite) return;
  let backup = `${version}.${secret.peek()}`;
  for (const room of new Set([site.room, ...knownRooms().map(({ name }) => name)])) {
    const key = room === site.room ? ownerKeyHere : storedKeys(room).owner;
    const longer = `${backup}.${room}:${key}`;
    if (key !== undefined && longer.length <= maxBackupLength) backup = longer;
  }
  api(path, "POST", { backup }).catch(() => {});
}
