// What the interface shows and changes. The world itself lives in the core.

import { signal } from "@preact/signals";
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
export type Panel = "rooms" | "new-room" | "invite" | "help" | "menu" | "stamps";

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
  hasPoured: rememberedSignal("hasPoured", false),
  /** The material and temperature under the pointer. */
  readout: signal(""),
  recording: signal(false),
  toast: signal<{ text: string; from?: ChatLine } | null>(null),
};

/** Says something for a few seconds. */
export function toast(text: string, from?: ChatLine): void {
  ui.toast.value = { text, from };
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
