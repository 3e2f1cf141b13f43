// What the interface shows and changes. The world itself lives in the core.

import { signal } from "@preact/signals";

export type Link = "connecting" | "connected" | "reconnecting";

export const brush = {
  material: signal(0),
  radius: signal(6),
};

export const room = {
  link: signal<Link>("connecting"),
  /** Why the server last turned us away, if it said. */
  refusal: signal(""),
  canDraw: signal(false),
  players: signal(0),
  paused: signal(false),
  /** The room's speed as a percentage, which is under 100 while it is too busy. */
  speed: signal(100),
};

export const showStats = signal(false);
