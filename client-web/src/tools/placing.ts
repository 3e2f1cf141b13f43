// Where a drag puts a shape, a selection or a clip.

import type { Figure, Point, Rect } from "generated/types";
import type { Shape } from "../core/editor";
import { brush } from "../state/state";
import type { ToolName } from "./tool-list";

/** The tools that draw a shape when they are released. */
export const figures: Partial<Record<ToolName, Figure>> = {
  line: "line",
  rectangle: "box",
  ellipse: "ellipse",
  fill: "fill",
};

/** Where `to` would be for a square, a circle, or a line at a multiple of 45°. */
export function squared(from: Point, to: Point, line: boolean): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const reach = Math.max(Math.abs(dx), Math.abs(dy));
  const along = (d: number): number => (line ? Math.round(d / (reach || 1)) : Math.sign(d)) * reach;
  return { x: from.x + along(dx), y: from.y + along(dy) };
}

/** Null for a tool that draws no shapes. */
export function shapeOf(tool: ToolName, from: Point, to: Point): Shape | null {
  const figure = figures[tool];
  return figure ? { figure, outline: brush.outline.value, from, to } : null;
}

export function boxBetween(a: Point, b: Point): Rect {
  const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { left, top, right: Math.max(a.x, b.x) + 1, bottom: Math.max(a.y, b.y) + 1 };
}

export function clipCorner(centre: Point): Point {
  const { width = 0, height = 0 } = brush.clipImage.value ?? {};
  return { x: centre.x - (width >> 1), y: centre.y - (height >> 1) };
}
