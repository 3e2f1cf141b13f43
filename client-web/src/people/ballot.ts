// What a ballot asks, in words.

import { type Motion, normalSpeed, type PollDetails } from "generated/types";
import { describeGravity, describeWind } from "../base/climate";

const motions: Record<Exclude<Motion, "change_climate">, string> = {
  clear: "clear the world",
  pause: "pause",
  play: "play on",
  single_step: "take a single step",
  load: "open another world",
  restore: "go back to an earlier moment",
  move_rules: "move this room to the newest physics",
};

/** What follows "asks to". */
export function requestOf(motion: Motion, { from, to }: PollDetails): string {
  if (motion !== "change_climate") return motions[motion];
  const changes = [
    to.wind !== from.wind && (to.wind === 0 ? "stop the wind" : `blow ${describeWind(to.wind)}`),
    to.gravity !== from.gravity &&
      `${to.gravity === 0 ? "turn" : "make"} gravity ${describeGravity(to.gravity)}`,
    to.solids_fall !== from.solids_fall &&
      (to.solids_fall ? "let solids fall" : "stop solids falling"),
    to.weight_breaks !== from.weight_breaks &&
      (to.weight_breaks ? "let weight break things" : "stop weight breaking things"),
    to.weather !== from.weather && `turn the weather ${to.weather ? "on" : "off"}`,
    to.open_edges !== from.open_edges && `${to.open_edges ? "open" : "close"} the edges`,
    to.harmless !== from.harmless && `let ${to.harmless ? "nothing" : "things"} hurt characters`,
    to.hour !== from.hour && `make it ${to.hour}`,
    to.speed !== from.speed && `run at ${(100 * to.speed) / normalSpeed}% speed`,
  ];
  return changes.filter(Boolean).join(" and ");
}
