// The clock, the speed, what the instruments read and count, and a graph of any of that. It lies
// beside the world, so that play goes on.

import { signal } from "@preact/signals";
import { normalSpeed } from "generated/types";
import { Download, RotateCcw, X } from "lucide-preact";
import type { JSX } from "preact";
import { colours, cssColour } from "../base/profile";
import { clockText, labelOf } from "../base/text";
import type { Core } from "../core/core";
import { rulesHave } from "../core/rules";
import { download } from "../files/export";
import { IconButton } from "../kit/icon-button";
import { climateWith, onlyLooking, room, ui } from "../state/state";
import { csvOf } from "./csv";
import { Graph } from "./graph";
import { Log, type Series, type Unit } from "./log";

const speeds = [
  ["⅛", 1 / 8],
  ["¼", 1 / 4],
  ["½", 1 / 2],
  ["1", 1],
  ["2", 2],
  ["4", 4],
] as const;
const units: Unit[] = ["°C", "atm", "cells"];
const inks = Object.values(colours).map(cssColour);

/** Outlives the panel, so that it keeps recording while that is closed. */
let log: Log | undefined;
/** The series whose checkbox is not at its default, which is on for instruments and off for counts. */
const flipped = signal<string[]>([]);

const isGraphed = ({ name, unit }: Series): boolean =>
  (unit === "cells") === flipped.value.includes(name);

function flip({ name }: Series): void {
  const others = flipped.value.filter((other) => other !== name);
  flipped.value = others.length < flipped.value.length ? others : [...others, name];
}

function Speed({ editor }: Pick<Core, "editor">): JSX.Element {
  const disabled =
    onlyLooking.value || room.permissions.value.controls === "no" || !rulesHave("climate");
  return (
    <div class="choices">
      {speeds.map(([label, factor]) => (
        <button
          key={label}
          type="button"
          aria-label={`Speed: ${label}×`}
          aria-pressed={room.speed.value === factor * normalSpeed}
          disabled={disabled}
          onClick={() => editor.setClimate(climateWith({ speed: factor * normalSpeed }))}
        >
          {label}×
        </button>
      ))}
    </div>
  );
}

export function InstrumentsPanel({ core }: { core: Core }): JSX.Element {
  log ??= new Log(core.instruments);
  const current = log;
  void current.revision.value;
  const all = current.series
    .sort((a, b) => units.indexOf(a.unit) - units.indexOf(b.unit))
    .map((series, i) => ({ ...series, colour: inks[(i * 3) % inks.length] ?? "" }));
  const latest = ({ name, unit, values }: Series): string => {
    if (unit === "cells")
      return (
        current.counts.find(({ material }) => labelOf(material) === name)?.cells ?? 0
      ).toLocaleString();
    return `${values[current.times.length - 1]?.toFixed(unit === "atm" ? 2 : 1) ?? "–"} ${unit}`;
  };
  return (
    <section class="instruments" aria-label="Instruments">
      <div class="heading">
        <h2 role="timer">{clockText(current.seconds)}</h2>
        <IconButton
          icon={RotateCcw}
          label="Start the clock and the graph again"
          onClick={() => current.restart()}
        />
        <IconButton
          icon={Download}
          label="Download as CSV"
          onClick={() => download(csvOf(current), "csv")}
        />
        <IconButton
          icon={X}
          label="Close the instruments"
          onClick={() => {
            ui.instrumentsOpen.value = false;
          }}
        />
      </div>
      <Speed editor={core.editor} />
      {units.map((unit) => {
        const lines = all.filter((series) => series.unit === unit && isGraphed(series));
        return (
          lines.length > 0 && <Graph key={unit} unit={unit} times={current.times} lines={lines} />
        );
      })}
      <ul>
        {all.map((series) => (
          <li key={series.name}>
            <label class="check" style={{ "--accent": series.colour }}>
              <input type="checkbox" checked={isGraphed(series)} onChange={() => flip(series)} />
              <bdi>{series.name}</bdi>
              <b>{latest(series)}</b>
            </label>
          </li>
        ))}
      </ul>
      {ui.countedArea.value ? (
        <button
          type="button"
          class="plain"
          onClick={() => {
            ui.countedArea.value = null;
          }}
        >
          Count the whole world
        </button>
      ) : (
        <p class="quiet">
          Pin a thermometer or a gauge with Sign. To count in one place, use Select.
        </p>
      )}
    </section>
  );
}
