// What the interface shows and changes. The world itself lives in the core.

import { computed, type Signal, signal } from "@preact/signals";
import type { CopyOfClass } from "generated/answers";
import {
  CloseCode,
  type Handling,
  Hour,
  normalGravity,
  normalSpeed,
  type Permissions,
  type PlayerInfo,
  type Point,
  type Poll,
  type PollDetails,
  type Profile,
  type Rect,
  type Restrictions,
  type Tool,
  type UndoDepth,
  View,
} from "generated/types";
import { site } from "../base/site";
import { recallJson, rememberedSignal } from "../base/storage";
import type { Climate, Sign } from "../core/editor";
import { materialNamed, palette } from "../core/materials";

/** The core names the tools that change the world. tools/list.ts must declare every one of these. */
export type ToolName = Tool | "mark" | "pick" | "select" | "ping" | "pan";
export type ConnectionStatus = "connecting" | "connected" | "reconnecting" | "closed";
export const views = Object.keys(View) as View[];
export type Panel =
  | "rooms"
  | "new-room"
  | "invite"
  | "help"
  | "menu"
  | "stamps"
  | "settings"
  | "climate"
  | "hour"
  | "material"
  | "pack"
  | "packs"
  | "discoveries"
  | "sign"
  | "area"
  | "share"
  | "gallery"
  | "teach"
  | "copy"
  | "stand-ins"
  | "times"
  | "about";

interface Toast {
  text: string;
  /** Who said it, if it is a line of chat. */
  from?: Profile;
  action?: { label: string; run: () => unknown };
}

/** Someone in the room, with however many tabs. */
export interface Person {
  id: number;
  profile: Profile;
  me: boolean;
  seats: number[];
}

export interface ChatLine {
  id: number;
  /** The room's number for it, which a line that it has not confirmed lacks. */
  line?: number;
  person?: number;
  profile: Profile;
  text: string;
  refused?: boolean;
}

export type HandUse = Exclude<Handling, "let_go"> | "rope" | "spring" | "weld" | "drive";

export const brush = {
  tool: signal<ToolName>("brush"),
  /** By name, since ids change with the room's rules. `brushMaterial` looks it up. */
  materialName: signal("sand"),
  radius: signal(6),
  square: signal(false),
  outline: signal(false),
  /** What a press of the hand does. */
  handling: signal<HandUse>("grab"),
  /** Whether a shape is set loose as soon as it is drawn. */
  drawsLoose: signal(false),
  /** Whether a fill replaces what a stroke would leave alone. */
  fillsOver: signal(false),
  selection: signal<Rect | null>(null),
  /** A picture of what a paste would lay down. */
  clipImage: signal<ImageData | null>(null),
  /** Why the clip cannot go in this room, if it cannot. */
  clipFault: signal(""),
  /** Whether the clip is a picture that will fall. Null if there is no such choice. */
  clipFalls: signal<boolean | null>(null),
  /** True from when the clip is taken up or changed until it is laid. */
  clipUnplaced: signal(false),
};

/** The material that the player chose, or the palette's first while the room has no such one. */
export const brushMaterial = computed(
  () => materialNamed(brush.materialName.value) ?? palette.value[0],
);

export const room = {
  status: signal<ConnectionStatus>("connecting"),
  /** The close code and reason with which the server last turned us away. */
  refusal: signal<{ code: number; reason: string } | null>(null),
  /** False until the room is joined, and once the connection has been lost for too long. */
  canDraw: signal(false),
  permissions: signal<Permissions>({
    role: "drawer",
    may_draw: true,
    may_chat: true,
    controls: "no",
    barred: [],
  }),
  restrictions: signal<Restrictions>({ barred_tools: [], areas: [] }),
  /** How many of the player's own steps there are to undo and to redo. */
  undoDepth: signal<UndoDepth>({ undo: 0, redo: 0 }),
  /** The vote that is under way. `endsAt` is by `performance.now()`. */
  poll: signal<(Poll & PollDetails & { endsAt: number }) | null>(null),
  /** Why the room is not being saved, if it is not. */
  saveError: signal(""),
  title: signal(""),
  listed: signal(false),
  /** Set in a pupil's copy, while its class goes on. */
  copy: signal<CopyOfClass | null>(null),
  /** Goes up each time that the world is loaded or restored. */
  replacements: signal(0),
  hasSigns: signal(false),
  /** Whether the world has any character in it, or is a course. */
  played: signal(false),
  /** Whether a run of its course is on, in which little else may be done. */
  inRun: signal(false),
  /** One for each seat, and so for each tab. */
  players: signal<PlayerInfo[]>([]),
  people: signal<Person[]>([]),
  chat: signal<ChatLine[]>([]),
  /** The person whose viewport the camera follows whenever they are here. */
  following: signal<{ id: number; name: string } | null>(null),
  paused: signal(false),
  /** The steady wind, which blows to the right if it is positive. */
  wind: signal(0),
  gravity: signal(normalGravity),
  switches: signal(1),
  hour: signal<Climate["hour"]>(Hour.dusk),
  /** In eighths of the normal speed. */
  speed: signal(normalSpeed),
  /** Whether the world has arrived, and holds nothing but air. */
  empty: signal(false),
  /** Under 100 while the room is too busy to keep its pace. */
  speedPercent: signal(100),
};

/** The room's climate, with some of it changed. */
export const climateWith = (changes: Partial<Climate>): Climate => ({
  wind: room.wind.value,
  gravity: room.gravity.value,
  speed: room.speed.value,
  switches: room.switches.value,
  hour: room.hour.value,
  ...changes,
});

/** Whether the page is playing a published work, and has no room yet. */
export const visit = {
  kind: signal<"work" | "class" | null>(site.work === "" ? null : "work"),
  /** Whether the player has asked for a room of their own, by touching it. */
  touched: signal(false),
  isCourse: false,
};

export const ui = {
  panel: signal<Panel | null>(null),
  peopleOpen: signal(false),
  instrumentsOpen: signal(false),
  makingCourse: signal(false),
  /** The area whose counts the instruments list. Null for the whole world. */
  countedArea: signal<Rect | null>(null),
  /** The sign that its sheet is open on, and whether it is in the world already. */
  signInHand: signal<(Sign & { standing: boolean }) | null>(null),
  unread: signal(0),
  stats: signal(false),
  view: signal<View>("normal"),
  muted: rememberedSignal("muted", false),
  hasDrawn: rememberedSignal("hasDrawn", false),
  /** Whether the player has drawn since this page was opened. */
  hasDrawnHere: signal(false),
  /** Whether the last pointer was a finger, which is nowhere once it has lifted. */
  byTouch: signal(matchMedia("(pointer: coarse)").matches),
  /** The material and temperature under the pointer. */
  readout: signal(""),
  recording: signal(false),
  /** Whether the player is looking at the timeline, and not at the room as it is. */
  inPast: signal(false),
  /** Each kind of passing message has a place of its own, so that none hides another. */
  toast: signal<Toast | null>(null),
  offer: signal<Toast | null>(null),
  overheard: signal<Toast | null>(null),
};

/** Where a tab keeps its character's place over a reload. */
export const feetKey = `feet-v1.${site.room}`;
const [x, y] = recallJson<number[]>(feetKey, [], "sessionStorage");

/** What the first load knows of the player's character. play/ does the rest. */
export const hero = {
  /** Where the player has asked to be put, until that has been done. With "view", anywhere in sight. */
  asked: signal<Point | "view" | null>(x === undefined || y === undefined ? null : { x, y }),
  /** Whether the player is in the world, and means to stay. */
  playing: signal(false),
  /** The cell of its feet, as shown. */
  feet: null as Point | null,
};

/** Set while a course is being made. It is given each drag of the tool that lays its marks. */
export const onMark = signal<((from: Point, to: Point) => void) | null>(null);

/** The text of a pack that is waiting for the editor to open. */
export const packToImport = signal<string | null>(null);

/** Opens the editor of the room's materials, with those of another pack added to its draft. */
export function importPack(text: string): void {
  packToImport.value = text;
  ui.panel.value = "pack";
}

export function noteDrawing(): void {
  ui.hasDrawn.value = ui.hasDrawnHere.value = true;
}

export function toggle(flag: Signal<boolean>): void {
  flag.value = !flag.value;
}

function showForAWhile(place: Signal<Toast | null>, message: Toast, leastMs: number): void {
  place.value = message;
  const ms = leastMs + Math.min(message.text.length, 120) * 50;
  // Nobody reads a hidden page, so its time starts when it is shown.
  const startTimer = (): void => {
    if (document.hidden && !message.from) {
      document.addEventListener("visibilitychange", startTimer, { once: true });
      return;
    }
    setTimeout(() => {
      if (place.peek() === message) place.value = null;
    }, ms);
  };
  startTimer();
}

/** Shows a message for a few seconds. */
export function toast(text: string, from?: Profile): void {
  showForAWhile(from ? ui.overheard : ui.toast, { text, from }, 3000);
}

/** Shows a message for a few seconds, with a button that calls `run`. */
export function offer(text: string, label: string, run: () => unknown): void {
  showForAWhile(ui.offer, { text, action: { label, run } }, 12_000);
}

/** Whether the room has closed the socket in a way that lasts until the player asks again. */
export const turnedAway = computed(() => {
  // Retrying would pester a room that forbids the player, or make a deleted, listed one anew.
  const code = room.refusal.value?.code;
  return code === CloseCode.forbidden || code === CloseCode.deleted;
});

/** Whether the pointer only moves the view. */
export const onlyLooking = computed(
  () =>
    site.watching ||
    visit.kind.value === "class" ||
    ui.inPast.value ||
    turnedAway.value ||
    !room.permissions.value.may_draw,
);

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
