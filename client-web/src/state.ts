// What the interface shows and changes. The world itself lives in the core.

import { computed, signal } from "@preact/signals";
import { site } from "./site";
import { rememberedSignal } from "./storage";

export type Link = "connecting" | "connected" | "reconnecting";
export type ToolName =
  | "brush"
  | "erase"
  | "line"
  | "rectangle"
  | "ellipse"
  | "fill"
  | "replace"
  | "heat"
  | "cool"
  | "pick"
  | "select"
  | "paste"
  | "ping"
  | "pan";
export const views = ["normal", "flat", "heat"] as const;
export type Panel = "rooms" | "new-room" | "invite" | "help" | "menu" | "stamps" | "settings";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Player {
  id: number;
  name: string;
  colour: number;
  me: boolean;
}

export interface ChatLine {
  name: string;
  colour: number;
  text: string;
  line: number;
}

export interface Standing {
  role: "watcher" | "drawer" | "owner";
  mayDraw: boolean;
  mayChat: boolean;
  controls: "no" | "by-vote" | "yes";
  /** The ids of materials. */
  barred: number[];
}

export interface Poll {
  id: number;
  motion: "clear" | "pause" | "play" | "single-step" | "load" | "restore";
  proposer: string;
  outcome: "open" | "passed" | "failed";
  leftMs: number;
  /** Percentages. */
  yes: number;
  no: number;
  mayVote: boolean;
}

interface Toast {
  text: string;
  from?: ChatLine;
  action?: { label: string; run: () => unknown };
}

export const brush = {
  tool: signal<ToolName>("brush"),
  material: signal(0),
  radius: signal(6),
  square: signal(false),
  outline: signal(false),
  selection: signal<Box | null>(null),
  /** What a paste would lay down. */
  clip: signal<ImageData | null>(null),
};

export const room = {
  link: signal<Link>("connecting"),
  /** The close code and reason with which the server last turned us away. */
  refusal: signal<{ code: number; reason: string } | null>(null),
  canDraw: signal(false),
  standing: signal<Standing>({
    role: "drawer",
    mayDraw: true,
    mayChat: true,
    controls: "no",
    barred: [],
  }),
  /** How many of the player's own there are to undo and to redo. */
  steps: signal({ undo: 0, redo: 0 }),
  poll: signal<Poll | null>(null),
  /** Why the room is not being saved, if it is not. */
  trouble: signal(""),
  title: signal(""),
  players: signal<Player[]>([]),
  chat: signal<ChatLine[]>([]),
  following: signal<number | null>(null),
  paused: signal(false),
  /** The room's speed as a percentage, which is under 100 while it is too busy. */
  speed: signal(100),
};

export const ui = {
  panel: signal<Panel | null>(null),
  peopleOpen: signal(false),
  unread: signal(0),
  stats: signal(false),
  view: signal<(typeof views)[number]>("normal"),
  muted: rememberedSignal("muted", false),
  hasDrawn: rememberedSignal("hasDrawn", false),
  /** The material and temperature under the pointer. */
  readout: signal(""),
  recording: signal(false),
  /** Looking at the timeline, and not at the room as it is. */
  inPast: signal(false),
  toast: signal<Toast | null>(null),
};

/** Says something for a few seconds. */
export function toast(text: string, from?: ChatLine): void {
  ui.toast.value = { text, from };
}

/** The same, with a button. */
export function offer(text: string, label: string, run: () => unknown): void {
  ui.toast.value = { text, action: { label, run } };
}

/** Whether the pointer only moves the view. */
export const onlyLooking = computed(
  () => site.watching || ui.inPast.value || !room.standing.value.mayDraw,
);

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
