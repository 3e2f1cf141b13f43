// The name and colour that others see: made up on a first visit, and remembered.

import { recall, remember } from "./storage";

export interface Profile {
  name: string;
  /** 0xRRGGBB */
  colour: number;
}

const moods =
  "Amber Bold Breezy Dusty Gentle Golden Jolly Lucky Misty Nimble Rusty Salty Sunny Tidal";
const animals = "Camel Crab Fennec Gecko Heron Jerboa Meerkat Newt Otter Plover Puffin Seal Turtle";
const colours = [
  0xff8a80, 0xffab70, 0xffd95e, 0xb5e561, 0x5fe3a1, 0x58dfe8, 0x7fbcff, 0xb3a1ff, 0xee9bff,
  0xff93c4,
];

function pick<T>(choices: readonly T[]): T {
  return choices[Math.floor(Math.random() * choices.length)] as T;
}

export function loadProfile(): Profile {
  const name = recall("name");
  const colour = recall("colour");
  const profile = {
    name:
      name && /^\P{C}{1,24}$/u.test(name)
        ? name
        : `${pick(moods.split(" "))} ${pick(animals.split(" "))}`,
    colour:
      colour && /^#[0-9a-f]{6}$/.test(colour)
        ? Number.parseInt(colour.slice(1), 16)
        : pick(colours),
  };
  remember("name", profile.name);
  remember("colour", cssColour(profile.colour));
  return profile;
}

export function cssColour(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}
