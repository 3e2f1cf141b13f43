// What a tool declares. list.ts has one of these for each, and the rail, the keys, the help and the
// controller know tools only through it. All points are in cells.

import type { MaterialInfo, Point, Rect, Span } from "generated/types";
import type { LucideIcon } from "lucide-preact";
import type { FunctionComponent } from "preact";
import type { Core } from "../core/core";
import type { Brush, Shape } from "../core/editor";
import type { Feature } from "../core/rules";
import type { Camera } from "../view/camera";
import type { SignsOverlay } from "../view/signs";

/** What tools act on. */
export interface ToolContext extends Pick<Core, "world" | "editor" | "hand" | "clip" | "presence"> {
  camera: Camera;
  signs: SignsOverlay;
  chooseMaterial(material: MaterialInfo): void;
}

/** One press of a tool, from when the pointer goes down until it is released or cancelled. */
export interface Gesture {
  /** Called for the point that was pressed, and then for each that the pointer moves to. */
  move?(at: Point): void;
  /** Not called if the press is cancelled. */
  release?(at: Point): void;
  /** Called last, whether it was released or cancelled. */
  end?(): void;
  /** Whether it may have begun a step, which is to be cancelled if it turns out to be a pinch. */
  undoable?: boolean;
}

export interface Aim {
  /** Where the pointer was pressed, or null while it only hovers. */
  from: Point | null;
  /** Null while the pointer is off the world. */
  at: Point | null;
}

/** What is laid over the world to show what a tool is about to do. */
export interface ToolPreview {
  /** The cells that this would paint, in the material's colour. */
  shape?: Shape;
  /** Cells in colours of their own, which are worked out afresh as the world moves. */
  marks?: { spans: Span[]; colour: number }[];
  /** A thin dashed rim, perhaps with a few words over it. */
  guide?: { box: Rect; round: boolean; words?: string };
  /** Shown in place of the present selection. */
  selection?: Rect;
  clip?: { image: ImageData | null; corner: Point };
}

export interface ToolLook {
  label: string;
  icon: LucideIcon;
  /** Its shortcut. A tool with null has no button on the rail either. */
  key: string | null;
  /** Shown under the palette. For a tool with none, the material is described there. */
  about?: string;
  /** Other words that a search finds it by, with commas between them. */
  otherNames?: string;
}

/** One of a tool's options, which a search finds by itself. */
export interface ToolUse extends Pick<ToolLook, "label" | "icon" | "otherNames"> {
  /** Sets the option. */
  choose(): void;
}

export interface Tool extends ToolLook {
  /**
   * The feature of the rules without which it does nothing, or null. `what` begins the message that
   * then says so, as in "Stirring needs…".
   */
  needs: { feature: Feature; what: string } | null;
  /** Must itself change nothing, since the press may yet be dropped. */
  press(context: ToolContext, from: Point): Gesture;
  preview?(context: ToolContext, aim: Aim): ToolPreview;
  uses?: ToolUse[];
  Options?: FunctionComponent<ToolContext>;
  /** How its brush differs from one that paints the chosen material. */
  brush?(context: ToolContext, at: Point | null): Partial<Brush>;
  /** Where a drag ends while Shift is held. */
  constrain?(from: Point, to: Point): Point;
  /** Whether pressing a button or toggle in the world works that, in place of the tool. */
  pressesButtons?(): boolean;
  /** Whether it stays in hand when a material is chosen, and paints with that. */
  usesMaterial?: boolean;
  /** Whether the pointer has a ring of the brush's size. */
  showsRing?: boolean;
  /** Whether using it counts as having drawn, which puts away the hint and the starters. */
  draws?: boolean;
}

/** The smallest rectangle that holds both cells. */
export function boxBetween(a: Point, b: Point): Rect {
  const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { left, top, right: Math.max(a.x, b.x) + 1, bottom: Math.max(a.y, b.y) + 1 };
}
