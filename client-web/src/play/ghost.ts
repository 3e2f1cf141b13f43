// Someone's best run, to race against.

import { signal } from "@preact/signals";
import type { Ghost, Time } from "generated/answers";
import { partsPerCell, type Sprite } from "generated/types";
import { nameOf } from "../base/text";
import { apiJson } from "../net/api";
import { ghostPlayer } from "./figures";

/** Two frames that are further apart than this have a portal or a fall between them. */
const longestStride = 30;

export const rival = signal<(Ghost & { id: string; name: string }) | null>(null);

export async function race(work: string, time: Time): Promise<void> {
  const ghost = await apiJson<Ghost>(`works/${work}/times/${time.id}/ghost`);
  rival.value = { ...ghost, id: time.id, name: nameOf(time) };
}

/** Where the rival was, so many ticks into their run. */
export function ghostAt(ticks: number): Sprite[] {
  const ghost = rival.peek();
  if (ghost === null) return [];
  const along = Math.min(Math.max(ticks - 1, 0) / ghost.ticks_per_frame, ghost.frames.length - 1);
  const [from, to] = [ghost.frames[Math.floor(along)], ghost.frames[Math.ceil(along)]];
  if (!from || !to) return [];
  const share = Math.hypot(to.x - from.x, to.y - from.y) > longestStride ? 0 : along % 1;
  const between = (axis: "x" | "y"): number =>
    (from[axis] + share * (to[axis] - from[axis])) * partsPerCell;
  return [
    {
      player: ghostPlayer,
      x: between("x"),
      y: between("y"),
      look: from.look,
      colour: ghost.colour,
    },
  ];
}
