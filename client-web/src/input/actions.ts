// What both a key and a button of the top bar or the menu can do.

import type { Editor } from "../core/editor";
import type { Timeline } from "../history/timeline";
import { attempt } from "../net/api";
import { room, toast, ui, views } from "../state/state";

export function nextView(): void {
  ui.view.value = views[(views.indexOf(ui.view.value) + 1) % views.length] ?? "normal";
}

export function togglePause(editor: Editor): void {
  editor.setPaused(!room.paused.value);
}

/** Unlike a stroke, a clear is not queued while offline: it would erase what others drew meanwhile. */
export function clearWorld(editor: Editor): void {
  if (room.status.value === "connected") editor.clearWorld();
  else toast("The world cannot be cleared until the connection is back.");
}

export function toggleHistory(timeline: Timeline): void {
  if (ui.inPast.value) timeline.close();
  else void attempt(() => timeline.open());
}
