// A room's checkpoints, as the server lists them, and going back to one.

import type { Checkpoint } from "generated/answers";
import { api, apiJson, attempt, thisRoom } from "../net/api";
import { offer } from "../state/state";

export interface Moment {
  checkpoint: number;
  ticks: number;
}

export const fetchCheckpoints = (): Promise<Checkpoint[]> => apiJson(`${thisRoom}/history`);

/** A checkpoint's title, which is empty if it was made only because time had passed. */
export function titleOf({ occasion, label }: Checkpoint): string {
  const titles: Record<string, string> = {
    start: "The start",
    named: label,
    "before-newcomer": `Before ${label || "a guest"} drew`,
    "before-clear": "Before a clear",
    "before-load": "Before a world was opened",
    "before-restore": "Before a restore",
    "before-removal": `Before ${label || "a guest"}’s work was removed`,
    "before-rules": "Before the newest physics",
    "before-pack": "Before a change of materials",
    "pack-changed": "The materials changed",
    "rules-changed": "Moved to the newest physics",
    loaded: "A world was opened",
    restored: "After a restore",
    removed: "After someone’s work was removed",
  };
  return titles[occasion] ?? "";
}

/** The room announces it once it is done, which may be after a vote. */
export function restore(moment: Moment & { keep_drawing?: boolean }): Promise<unknown> {
  return api(`${thisRoom}/restore`, "POST", moment);
}

/** Shows `text`, with a button that restores a checkpoint and keeps what has been drawn since. */
export function offerToRestore(text: string, checkpoint: number): void {
  offer(text, "Take it back", () =>
    attempt(() => restore({ checkpoint, ticks: 0, keep_drawing: true })),
  );
}
