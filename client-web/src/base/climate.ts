// The wind and the gravity, in words.

import { maxWind, normalGravity } from "generated/types";

export function describeWind(wind: number): string {
  if (wind === 0) return "calm";
  const strength = Math.abs(wind) / maxWind;
  const name = strength > 0.7 ? "a gale" : strength > 0.3 ? "a wind" : "a breeze";
  return `${name} to the ${wind < 0 ? "left" : "right"}`;
}

export function describeGravity(gravity: number): string {
  return gravity === 0 ? "off" : gravity < normalGravity ? "weak" : "normal";
}
