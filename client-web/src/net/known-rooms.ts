// The rooms that this browser owns or has been let into, which no public list may show.

import type { AccessibleRoom } from "generated/answers";
import { storedKeys } from "../base/identity";
import { forget, keysUnder, recallJson, remember } from "../base/storage";
import { apiJson } from "./api";

interface KnownRoom {
  name: string;
  /** In seconds since 1970, or 0 if that is not known. */
  visitedAt: number;
}

export interface OwnRoom extends AccessibleRoom {
  visitedAt: number;
}

const maxRooms = 100;
const keyKinds = ["owner", "draw", "watch"];

const visits = (): Record<string, number> => recallJson("visits", {});

/** The room visited last comes first. */
export function knownRooms(): KnownRoom[] {
  const times = new Map(Object.entries(visits()));
  const keyed = keyKinds.flatMap((kind) => keysUnder(`key.${kind}.`));
  return [...new Set([...times.keys(), ...keyed])]
    .map((name) => ({ name, visitedAt: times.get(name) ?? 0 }))
    .sort((a, b) => b.visitedAt - a.visitedAt)
    .slice(0, maxRooms);
}

export function noteVisit(room: string): void {
  const others = Object.entries(visits()).filter(([name]) => name !== room);
  const latest = others.sort(([, a], [, b]) => b - a).slice(0, maxRooms - 1);
  remember("visits", JSON.stringify(Object.fromEntries([[room, Date.now() / 1000], ...latest])));
}

export function forgetRoom(room: string): void {
  const { [room]: _, ...others } = visits();
  remember("visits", JSON.stringify(others));
  for (const kind of keyKinds) forget(`key.${kind}.${room}`);
  for (const note of ["greeted", "ownerLinkShown", "chatRead", "readings"])
    forget(`${note}.${room}`);
}

/** The keys held for a room, as the server takes them. */
export const keysFor = (room: string): string => Object.values(storedKeys(room)).join(".");

/** Those that still exist and let this browser in, with any others that it has made. */
export async function fetchOwnRooms(): Promise<OwnRoom[]> {
  const known = knownRooms();
  const keys = Object.fromEntries(
    known.map(({ name }) => {
      // The host's key would make every room theirs.
      const { host: _, ...links } = storedKeys(name);
      return [name, Object.values(links).join(".")];
    }),
  );
  const rooms = await apiJson<AccessibleRoom[]>("browser/rooms", "POST", { keys });
  return rooms
    .map((room) => ({
      ...room,
      visitedAt: known.find(({ name }) => name === room.name)?.visitedAt ?? 0,
    }))
    .sort((a, b) => b.visitedAt - a.visitedAt);
}
