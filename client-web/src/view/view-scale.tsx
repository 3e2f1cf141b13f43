// What the colours of the views of heat, air and stress stand for.

import { fullColourAtmospheres } from "generated/types";
import type { JSX } from "preact";
import type { Pixels } from "../core/pixels";
import { rulesHave } from "../core/rules";
import { ui } from "../state/state";

/** Evenly spaced in colour, which deepens with the square root of the pressure. */
const pressures = [-1, -0.25, 0, 0.25, 1].map((share) => share * fullColourAtmospheres);
const stresses = [0, 0.25, 0.5, 0.75, 1];
const temperatures = [-200, -10, 20, 100, 300, 900, 2500];

function Scale({
  label,
  colours,
  marks,
}: {
  label: string;
  colours: string[];
  marks: string[];
}): JSX.Element {
  return (
    <figure class="view-scale" aria-label={label}>
      <i style={{ background: `linear-gradient(to right, ${colours})` }} />
      {marks.map((mark) => (
        <span key={mark}>{mark.replace("-", "−")}</span>
      ))}
    </figure>
  );
}

export function ViewScale({ pixels }: { pixels: Pixels }): JSX.Element | null {
  if (ui.view.value === "heat") {
    const marks = temperatures.map((celsius) => (celsius === 20 ? "20 °C" : `${celsius}`));
    return (
      <Scale
        label="Temperature, in degrees Celsius"
        colours={temperatures.map((celsius) => pixels.colourOfHeat(celsius))}
        marks={marks}
      />
    );
  }
  if (ui.view.value === "stress") {
    return (
      <Scale
        label="Stress, as a share of what would break it"
        colours={stresses.map((share) => pixels.colourOfStress(share))}
        marks={stresses.map((share) => (share === 1 ? "breaks" : `${100 * share}%`))}
      />
    );
  }
  if (ui.view.value !== "air") return null;
  if (!rulesHave("air")) return <p class="view-scale">This room’s physics has no air.</p>;
  const marks = pressures.map((mark) => (mark === 0 ? "0 atm" : `${mark > 0 ? "+" : ""}${mark}`));
  return (
    <Scale
      label="Pressure, in atmospheres above the room’s"
      colours={pressures.map((mark) => pixels.colourOfPressure(mark))}
      marks={marks}
    />
  );
}
