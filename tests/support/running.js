// Plays the solution of a course in a page, with keys or with thumbs.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, drag, moveTo, touch } from "./browser.js";
import { sourceRoot } from "./program.js";

const keys = {
  left: "KeyA",
  right: "KeyD",
  up: "Space",
  down: "KeyS",
  dig: "KeyQ",
  suck: "KeyE",
  squirt: "KeyF",
};
const labels = { up: "Jump", dig: "Dig", suck: "Suck up", squirt: "Squirt" };

export const characterOf = (page) => page.evaluate(() => sandlot.character());

const middleOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

/** Gives a function that holds just the controls that it is given. */
export async function controlsOf(page) {
  let held = [];
  if (!page.isTouch) {
    return async (wanted) => {
      for (const control of held)
        if (!wanted.includes(control)) await page.keyboard.up(keys[control]);
      for (const control of wanted)
        if (!held.includes(control)) await page.keyboard.down(keys[control]);
      held = wanted;
    };
  }
  const stick = await middleOf(page.getByLabel("Stick"));
  const places = {};
  for (const [control, label] of Object.entries(labels)) {
    if (await button(page, label).count()) places[control] = await middleOf(button(page, label));
  }
  await touch(page, "touchStart", stick);
  let thumb = null;
  let leaning = stick;
  return async (wanted) => {
    const lean = (way) => 30 * Number(wanted.includes(way));
    const left = { x: stick.x + lean("right") - lean("left"), y: stick.y + lean("down") };
    const next = places[wanted.find((control) => control in labels)] ?? null;
    // Two thumbs move at once. Waiting for each event in turn would put frames between them.
    await Promise.all([
      (left.x !== leaning.x || left.y !== leaning.y) &&
        touch(page, "touchMove", left, ...(thumb ? [thumb] : [])),
      thumb && thumb !== next && touch(page, "touchEnd", { ...thumb, id: 1 }),
      next && thumb !== next && touch(page, "touchStart", left, next),
    ]);
    thumb = next;
    leaning = left;
  };
}

/** Runs in the page, until a line's condition holds or the run is over. */
function follow(line) {
  const [, axis, sign, limit] = line.match(/until (\w+) ?([<>]?) ?(\d*)/) ?? [];
  const ms = ((line.match(/for (\d+)/)?.[1] ?? 1800) * 1000) / 60;
  const began = performance.now();
  const heights = [];
  return new Promise((resolve) => {
    const look = () => {
      const at = sandlot.character();
      heights.push(at?.y);
      const stands =
        axis === "standing" && heights.length > 8 && heights.slice(-8).every((y) => y === at.y);
      const passed = sign === "<" ? at[axis] < limit : sign === ">" && at[axis] > limit;
      if (stands || passed || performance.now() - began > ms || document.querySelector(".result"))
        resolve();
      else requestAnimationFrame(look);
    };
    look();
  });
}

const solutionOf = (course) =>
  readFileSync(join(sourceRoot, "tests/courses", `${course}.txt`), "utf8")
    .trim()
    .split("\n");

export const isPuzzle = (course) => solutionOf(course)[0].startsWith("draw");

/** Returns the heading of the result. */
export async function playSolution(page, course) {
  const lines = solutionOf(course);
  await page.getByText(/The clock starts when/).waitFor();
  const hasCharacter = !isPuzzle(course);
  if (hasCharacter) await page.waitForFunction(() => sandlot.character());
  const hold = hasCharacter ? await controlsOf(page) : () => {};
  for (const line of lines) {
    const numbers = line.match(/-?\d+/g)?.map(Number);
    if (line.startsWith("draw")) {
      await drag(page, numbers.slice(0, 2), numbers.slice(2));
      continue;
    }
    if (/suck|squirt/.test(line) && !page.isTouch) {
      const { x, y } = await characterOf(page);
      await moveTo(page, x + numbers[0], y - 5 + numbers[1]);
    }
    await hold(line.split(" ").filter((word) => word in keys));
    await page.evaluate(follow, line);
  }
  await hold([]);
  return page.evaluate(() => document.querySelector(".result h2")?.textContent);
}
