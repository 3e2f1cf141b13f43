// Taking up a tool, and sizing the brush.

import { maxBrushRadius } from "generated/types";
import { brush, room, type ToolName, toast } from "../state/state";

export const isBarred = (tool: ToolName): boolean =>
  (room.restrictions.value.barred_tools as ToolName[]).includes(tool);

export function chooseTool(tool: ToolName): void {
  if (isBarred(tool)) {
    toast("The owner does not allow that tool here.");
    return;
  }
  brush.tool.value = tool;
  brush.selection.value = null;
}

export function setRadius(radius: number): void {
  brush.radius.value = Math.max(0, Math.min(Math.round(radius), maxBrushRadius));
}

/** Makes the brush one notch larger (1) or smaller (-1). The notches grow with the brush. */
export function nudgeRadius(direction: number): void {
  setRadius(brush.radius.value + direction * Math.max(1, brush.radius.value / 5));
}
