// Some series of one unit, against the world's time.

import type { JSX } from "preact";
import type { Series, Unit } from "./readings";

const box = { width: 280, height: 112, left: 38, top: 6, bottom: 16, right: 6 };
const leastSpans: Record<Unit, number> = { "°C": 10, atm: 0.1, cells: 10 };

/** Round numbers that reach from below `low` to above `high`. */
function marksFor(low: number, high: number): number[] {
  const rough = (high - low) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(6)),
  );
}

interface Props {
  unit: Unit;
  times: number[];
  lines: (Series & { colour: string })[];
}

export function Graph({ unit, times, lines }: Props): JSX.Element {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { values } of lines) {
    for (const value of values)
      [low, high] = [Math.min(low, value ?? low), Math.max(high, value ?? high)];
  }
  if (low > high) [low, high] = [0, 0];
  const levels = marksFor(low, Math.max(high, low + leastSpans[unit]));
  const [floor = 0, ceiling = 1] = [levels[0], levels.at(-1)];
  const end = Math.max(times.at(-1) ?? 0, 10);
  const x = (time: number): number => box.left + (time / end) * (box.width - box.left - box.right);
  const y = (value: number): number =>
    box.top + ((ceiling - value) / (ceiling - floor)) * (box.height - box.top - box.bottom);
  const pointsOf = ({ values }: Series): string =>
    times
      .map((time, i) =>
        values[i] == null ? "" : `${x(time).toFixed(1)},${y(values[i]).toFixed(1)}`,
      )
      .join(" ");
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${box.width} ${box.height}`}
      role="img"
      aria-label={`A graph of ${unit} over time`}
    >
      {levels.map((level) => (
        <g key={level}>
          <path d={`M${box.left} ${y(level)}H${box.width - box.right}`} />
          <text x={box.left - 4} y={y(level) + 3}>
            {level}
          </text>
        </g>
      ))}
      <text x={box.left - 4} y={box.height - 2}>
        {unit}
      </text>
      {marksFor(0, end)
        .filter((time) => time > 0 && time <= end)
        .map((time) => (
          <text key={time} x={x(time) + 5} y={box.height - 2}>
            {time} s
          </text>
        ))}
      {lines.map((line) => (
        <polyline key={line.key} points={pointsOf(line)} stroke={line.colour} />
      ))}
    </svg>
  );
}
