// Taking up a tool, sizing the brush, and going back to earlier choices.

import { batch, type Signal } from "@preact/signals";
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

/** Returns a function that does something with the brush as it is now, whatever is chosen meanwhile. */
export function rememberChoices(): (run: () => void) => void {
  const { materialName, radius, square, outline, handling, drawsLoose, fillsOver } = brush;
  const choices: Signal[] = [
    materialName,
    radius,
    square,
    outline,
    handling,
    drawsLoose,
    fillsOver,
  ];
  const remembered = choices.map((choice) => ({ choice, value: choice.peek() }));
  return (run) =>
    batch(() => {
      const changed = remembered.filter(({ choice, value }) => choice.peek() !== value);
      const swap = (): void => {
        for (const each of changed)
          [each.choice.value, each.value] = [each.value, each.choice.peek()];
      };
      swap();
      run();
      swap();
    });
}
