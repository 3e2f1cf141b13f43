// The clock, the speed, what the instruments read and count, and a graph of any of that. It lies
// beside the world, so that play goes on.

import { normalSpeed } from "generated/types";
import { Download, RotateCcw, X } from "lucide-preact";
import type { JSX } from "preact";
import { colours, cssColour } from "../base/profile";
import { clockText } from "../base/text";
import type { Core } from "../core/core";
import { rulesHave } from "../core/rules";
import { download } from "../files/export";
import { IconButton } from "../kit/icon-button";
import { brush, climateWith, onlyLooking, room, ui } from "../state/state";
import { csvOf } from "./csv";
import { Graph } from "./graph";
import { type Log, logOf } from "./log";
import type { Series, Unit } from "./readings";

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

/** Chooses whose counts are listed. All of them go on being recorded. */
function Places({ log }: { log: Log }): JSX.Element {
  const places = [{ number: 0, cells: null }, ...log.notebook.areas];
  return (
    <div class="choices">
      {places.map(({ number, cells }) => (
        <button
          key={number}
          type="button"
          aria-label={cells ? `Count area ${number}` : "Count the whole world"}
          aria-pressed={number === log.area}
          onClick={() => {
            ui.countedArea.value = cells;
          }}
        >
          {cells ? `Area ${number}` : "All"}
        </button>
      ))}
    </div>
  );
}

export function InstrumentsPanel({ core }: { core: Core }): JSX.Element {
  const log = logOf(core.instruments);
  void log.revision.value;
  const { run, earlier, areas } = log.notebook;
  const all = run.series
    .map((series, i) => ({ ...series, colour: inks[(i * 3) % inks.length] ?? "" }))
    .filter((series) => (series.area ?? log.area) === log.area || log.isGraphed(series))
    .sort((a, b) => units.indexOf(a.unit) - units.indexOf(b.unit));
  const latest = ({ key, unit }: Series): string => {
    const value = log.latest.get(key);
    if (unit === "cells") return value?.toLocaleString() ?? "–";
    return `${value?.toFixed(unit === "atm" ? 2 : 1) ?? "–"} ${unit}`;
  };
  return (
    <section
      class={brush.selection.value ? "instruments selecting" : "instruments"}
      aria-label="Instruments"
    >
      <div class="heading">
        <h2 role="timer">{clockText(log.seconds)}</h2>
        <IconButton
          icon={RotateCcw}
          label="Start the clock and the graph again"
          onClick={() => log.restart()}
        />
        <IconButton
          icon={Download}
          label="Download as CSV"
          onClick={() => download(csvOf(log.notebook.run), "csv")}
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
        const lines = all.filter((series) => series.unit === unit && log.isGraphed(series));
        return lines.length > 0 && <Graph key={unit} unit={unit} times={run.times} lines={lines} />;
      })}
      {areas.length > 0 && <Places log={log} />}
      <ul>
        {all.map((series) => (
          <li key={series.key}>
            <label class="check" style={{ "--accent": series.colour }}>
              <input
                type="checkbox"
                checked={log.isGraphed(series)}
                onChange={() => log.flip(series)}
              />
              <bdi>{series.name}</bdi>
              <b>{latest(series)}</b>
            </label>
          </li>
        ))}
      </ul>
      {earlier && (
        <IconButton
          icon={Download}
          label="Download the run before"
          class="plain"
          worded
          onClick={() => download(csvOf(earlier), "csv")}
        />
      )}
      {!log.kept.value && (
        <p class="problem">This browser will not keep the readings. Download them before you go.</p>
      )}
      <p class="quiet">
        Pin a thermometer or a gauge with Sign. To count in one place, use Select.
      </p>
    </section>
  );
}
