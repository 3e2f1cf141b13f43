// A room's checkpoints, as the server lists them, and going back to one.

import { api, apiJson, attempt, thisRoom } from "../net/api";
import { offer } from "../state";

export interface Checkpoint {
  id: number;
  /** Seconds since 1970. */
  at: number;
  occasion: string;
  label: string;
  kept: boolean;
  /** How far its journal goes. */
  ticks: number;
}

export interface Moment {
  checkpoint: number;
  ticks: number;
}

export const fetchCheckpoints = (): Promise<Checkpoint[]> => apiJson(`${thisRoom}/history`);

/** Empty for one that was made only because time had passed. */
export function titleOf({ occasion, label }: Checkpoint): string {
  const titles: Record<string, string> = {
    start: "The start",
    named: label,
    "before-newcomer": `Before ${label || "a guest"} drew`,
    "before-clear": "Before a clear",
    "before-load": "Before a world was opened",
    "before-restore": "Before a restore",
    "before-removal": `Before ${label || "a guest"}’s work was removed`,
    loaded: "A world was opened",
    restored: "After a restore",
  };
  return titles[occasion] ?? "";
}

export async function restore(moment: Moment): Promise<void> {
  const { status } = await api(`${thisRoom}/restore`, "POST", moment);
  if (status === 204) offerToGoBack("The room is restored.", "before-restore");
}

/** For what has just changed the whole world, and so has left a checkpoint. */
export function offerToGoBack(text: string, occasion: string): void {
  offer(text, "Take it back", () =>
    attempt(async () => {
      const last = (await fetchCheckpoints()).filter((c) => c.occasion === occasion).pop();
      if (last === undefined) throw new Error("that moment is no longer kept");
      await restore({ checkpoint: last.id, ticks: 0 });
    }),
  );
}
