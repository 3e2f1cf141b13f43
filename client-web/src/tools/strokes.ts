// The tools that act on every cell that they are dragged over.

import type { Gesture, Tool, ToolLook } from "./tool";

export function strokeTool(own: ToolLook & Partial<Tool>): Tool {
  return {
    needs: null,
    showsRing: true,
    draws: true,
    press({ editor }) {
      const gesture: Gesture = {
        move(at) {
          if (editor.strokeTo(at)) gesture.undoable = true;
        },
      };
      return gesture;
    },
    ...own,
  };
}
