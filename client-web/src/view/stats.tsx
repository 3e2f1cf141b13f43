// A small overlay of counters. "Frames drawn" stands still while the world does.

import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Counters } from "../core/counters";

const refreshMs = 250;

export function Stats({ read }: { read: () => Counters }): JSX.Element {
  const [[before, now], setStates] = useState(() => [read(), read()] as const);
  useEffect(() => {
    const timer = setInterval(() => setStates(([, last]) => [last, read()]), refreshMs);
    return () => clearInterval(timer);
  }, [read]);

  const rows = {
    "frames drawn": now.framesDrawn,
    "work a frame": `${now.workMs.toFixed(1)} ms`,
    tick: now.tick,
    feed: now.feed,
    "drawn with": now.renderer,
    "round trip": `${Math.round(now.roundTripMs)} ms`,
    lead: `${now.leadTicks} ticks`,
    receiving: `${((now.bytesReceived - before.bytesReceived) / refreshMs).toFixed(1)} kB/s`,
    repairs: now.repairs,
  };
  return (
    <dl class="stats">
      {Object.entries(rows).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
