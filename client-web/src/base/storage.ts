// What the browser remembers. Storage may be forbidden or full, and the page works without it.

import { type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

export function recall(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(`sandlot.${key}`);
  } catch {
    return null;
  }
}

/** Returns false if the browser would not store the value. */
export function remember(key: string, value: string, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(`sandlot.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function forget(key: string, area: Area = "localStorage"): void {
  try {
    window[area].removeItem(`sandlot.${key}`);
  } catch {}
}

/** What follows `prefix` in each stored key that starts with it. */
export function keysUnder(prefix: string): string[] {
  const start = `sandlot.${prefix}`;
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(start))
      .map((key) => key.slice(start.length));
  } catch {
    return [];
  }
}

/** The JSON stored under `key`, or `otherwise` if that is missing, damaged or of another type. */
export function recallJson<T>(key: string, otherwise: T, area?: Area): T {
  try {
    const value: unknown = JSON.parse(recall(key, area) ?? "");
    return value?.constructor === otherwise?.constructor ? (value as T) : otherwise;
  } catch {
    return otherwise;
  }
}

export function rememberedSignal<T>(key: string, otherwise: T): Signal<T> {
  const held = signal(recallJson(key, otherwise));
  held.subscribe((value) => remember(key, JSON.stringify(value)));
  return held;
}
