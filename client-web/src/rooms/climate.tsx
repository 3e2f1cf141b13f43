// The sheet in which a room's steady wind, its gravity and its weather are set.

import { maxWind, normalGravity } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { describeWind } from "../base/climate";
import type { Editor } from "../core/editor";
import { rulesHave } from "../core/rules";
import { Checkbox } from "../kit/fields";
import { Sheet } from "../kit/sheet";
import { climateWith, room } from "../state/state";

const gravities = { Normal: normalGravity, Weak: 1, None: 0 };
/** In the order of their bits, each with what the rules must have for it. */
const switches = [
  ["Solids fall when they lose their support", "climate"],
  ["Weight breaks things", "fractures"],
  ["Weather: sun, clouds and rain", "weather"],
  ["Open edges, where things are lost", "weather"],
  ["Nothing hurts a character", "characters"],
] as const;

export function ClimateSheet({ editor }: { editor: Editor }): JSX.Element {
  // Only where the slider is let go is sent, since that may start a vote.
  const [dragged, setDragged] = useState<number | null>(null);
  const wind = dragged ?? room.wind.value;
  const byVote = room.permissions.value.controls === "by_vote";
  return (
    <Sheet title="Wind and gravity" note={byVote ? "by a vote" : "for everyone"} class="narrow">
      <label class="field">
        Wind: {describeWind(wind)}
        <input
          type="range"
          aria-label="Steady wind"
          aria-valuetext={describeWind(wind)}
          min={-maxWind}
          max={maxWind}
          value={wind}
          onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
          onChange={(event) => {
            editor.setClimate(climateWith({ wind: event.currentTarget.valueAsNumber }));
            setDragged(null);
          }}
        />
      </label>
      <div class="field">
        Gravity
        <div class="choices">
          {Object.entries(gravities).map(([name, gravity]) => (
            <button
              key={name}
              type="button"
              aria-label={`Gravity: ${name.toLowerCase()}`}
              aria-pressed={room.gravity.value === gravity}
              onClick={() => editor.setClimate(climateWith({ gravity }))}
            >
              {name}
            </button>
          ))}
        </div>
      </div>
      {switches.map(
        ([label, feature], bit) =>
          rulesHave(feature) && (
            <Checkbox
              key={label}
              label={label}
              on={(room.switches.value >> bit) % 2 === 1}
              set={() =>
                editor.setClimate(climateWith({ switches: room.switches.value ^ (1 << bit) }))
              }
            />
          ),
      )}
    </Sheet>
  );
}
