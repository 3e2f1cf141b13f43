// The name and colour that others see: made up on a first visit, and remembered.

import { signal } from "@preact/signals";
import { maxNameBytes } from "generated/types";
import { recall, remember } from "./storage";
import { fitText } from "./text";

const moods =
  "Amber Bold Breezy Dusty Gentle Golden Jolly Lucky Misty Nimble Rusty Salty Sunny Tidal";
const animals = "Camel Crab Fennec Gecko Heron Jerboa Meerkat Newt Otter Plover Puffin Seal Turtle";

/** The colours that a player can choose, as 0xRRGGBB. */
export const colours = {
  Coral: 0xff8a80,
  Orange: 0xffab70,
  Yellow: 0xffd95e,
  Lime: 0xb5e561,
  Green: 0x5fe3a1,
  Cyan: 0x58dfe8,
  Blue: 0x7fbcff,
  Violet: 0xb3a1ff,
  Orchid: 0xee9bff,
  Pink: 0xff93c4,
};

function pick<T>(choices: readonly T[]): T {
  return choices[Math.floor(Math.random() * choices.length)] as T;
}

export function cssColour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

const storedName = (): string => fitText(recall("name") ?? "", maxNameBytes);

function storedColour(): number | null {
  const digits = recall("colour")?.match(/^#([0-9a-f]{6})$/)?.[1];
  return digits ? Number.parseInt(digits, 16) : null;
}

export const profile = signal({
  name: storedName() || `${pick(moods.split(" "))} ${pick(animals.split(" "))}`,
  colour: storedColour() ?? pick(Object.values(colours)),
});

profile.subscribe(({ name, colour }) => {
  remember("name", name);
  remember("colour", cssColour(colour));
});

// A person's tabs are shown as one player, so a change made in one tab is copied to the others.
addEventListener("storage", ({ key }) => {
  if (key !== "sandlot.name" && key !== "sandlot.colour") return;
  const { name, colour } = profile.value;
  const shared = { name: storedName() || name, colour: storedColour() ?? colour };
  if (shared.name !== name || shared.colour !== colour) profile.value = shared;
});
