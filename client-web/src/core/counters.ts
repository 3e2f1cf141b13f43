// The figures that the stats overlay shows and that scripts read. docs/scripting.md describes each.

import type { SessionCounters } from "./session";

export interface Counters extends SessionCounters {
  players: number;
  framesDrawn: number;
  workMs: number;
  bytesReceived: number;
  renderer: "webgl2" | "2d";
}

/** The counters until the first frame has been drawn. */
export const initialCounters: Readonly<Counters> = {
  connected: false,
  tick: 0,
  feed: "cells",
  leadTicks: 0,
  players: 0,
  framesDrawn: 0,
  roundTripMs: 0,
  workMs: 0,
  repairs: 0,
  workerSteps: 0,
  bytesReceived: 0,
  renderer: "2d",
};
