// Who this browser is: a secret that it made up, and the keys of the links that it has opened.
// A link carries its key after the #, which no server or proxy is sent.

import { computed, signal } from "@preact/signals";
import { site } from "./site";
import { forget, recall, remember } from "./storage";

export type LinkKind = "owner" | "draw" | "watch";
type KeyKind = LinkKind | "host";
type Keys = Partial<Record<KeyKind, string>>;

const kinds: KeyKind[] = ["host", "owner", "draw", "watch"];
const keyForm = /^[hodw][a-z0-9]{26}$/;
const secretForm = /^[0-9a-f]{32}$/;

export const kindOf = (key: string): KeyKind | undefined =>
  kinds.find((kind) => keyForm.test(key) && kind[0] === key[0]);

function ownSecret(): string {
  const kept = recall("secret") ?? "";
  if (secretForm.test(kept)) return kept;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const made = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  remember("secret", made);
  remember("secretIsNew", "yes");
  return made;
}

export const secret = signal(ownSecret());

/** Whether the secret was made up here, and the server has yet to be asked for an older one. */
export const secretIsNew = (): boolean =>
  recall("secretIsNew") !== null || recall("secret") === null;

/** Goes back to an older secret, if `older` is one. It must come before the socket opens. */
export function settleSecret(older: string): void {
  if (secretForm.test(older)) secret.value = older;
  remember("secret", secret.value);
  forget("secretIsNew");
}

const storageKeyOf = (kind: KeyKind, room: string): string =>
  kind === "host" ? "key.host" : `key.${kind}.${room}`;

export function storedKeys(room: string): Keys {
  return Object.fromEntries(
    kinds
      .map((kind) => [kind, recall(storageKeyOf(kind, room)) ?? ""])
      .filter(([, key]) => keyForm.test(key ?? "")),
  );
}

/** The keys that this browser holds for this room, by the kind of link. */
export const keys = signal(storedKeys(site.room));

/** The key of a link that has just been opened, until the server has said whether it works. */
export const keyOnTrial = signal<string | null>(null);

/** A page opened with ?watch cannot vote. It tells the server, so that no vote waits for it. */
const marks = site.watching ? ["screen"] : [];

/** What the server is shown, on the socket and with each request. */
export const credentials = computed(() =>
  [secret.value, ...Object.values(keys.value), keyOnTrial.value, ...marks]
    .filter(Boolean)
    .join("."),
);

/** Stores a link's key. Returns whether the browser will still have it after a reload. */
export function keepKey(key: string, room = site.room): boolean {
  const kind = kindOf(key);
  if (kind === undefined) return false;
  if (room === site.room || kind === "host") keys.value = { ...keys.value, [kind]: key };
  return remember(storageKeyOf(kind, room), key);
}

/** Forgets a key of this room, if it is held. */
export function dropKey(key: string): void {
  const kind = kindOf(key);
  if (kind === undefined || keys.value[kind] !== key) return;
  const { [kind]: _, ...others } = keys.value;
  keys.value = others;
  forget(storageKeyOf(kind, site.room));
}
