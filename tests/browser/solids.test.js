// A car, a cannon and a balloon, each built in the page as docs/solids.md says.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cellAt,
  desktop,
  drag,
  fromMenu,
  openOwnRoom,
  outOfReach,
  phone,
  press,
  select,
  touch,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** The middle of all cells of a material, as the page shows them. */
const middleOf = (page, name) =>
  page.evaluate((wanted) => {
    const sum = { x: 0, y: 0, cells: 0 };
    for (let y = 0; y < 200; y += 2) {
      for (let x = 0; x < 200; x += 2) {
        if (sandlot.cellAt(x, y) !== wanted) continue;
        Object.assign(sum, { x: sum.x + x, y: sum.y + y, cells: sum.cells + 1 });
      }
    }
    return { x: sum.x / sum.cells, y: sum.y / sum.cells };
  }, name);

async function pausedRoom(t, device) {
  const plan = { width: 200, height: 200 };
  const { page } = await openOwnRoom(t, browser, server, { device, plan });
  await press(page, "Pause");
  return page;
}

/** Any tool but a shape is put down when a material is chosen, so that comes first. */
async function use(page, tool, material, radius = 1) {
  if (material) await select(page, material, radius);
  await press(page, tool);
}

async function hold(page, name, key, done) {
  if (!page.isTouch) {
    await page.keyboard.down(key);
    await done();
    return page.keyboard.up(key);
  }
  const { x, y, width, height } = await button(page, name).boundingBox();
  await touch(page, "touchStart", { x: x + width / 2, y: y + height / 2 });
  await done();
  await touch(page, "touchEnd");
}

for (const [where, device] of Object.entries({ "a desktop": desktop, "a phone": phone })) {
  test(`on ${where}, a car is built, shown before it is joined, and driven`, async (t) => {
    const page = await pausedRoom(t, device);
    await use(page, "Rectangle", "wood");
    await drag(page, [20, 170], [75, 181]);
    await use(page, "Ellipse", "stone");
    for (const x of [22, 55]) await drag(page, [x, 179], [x + 18, 197]);
    await use(page, "Hand");
    await press(page, "Motor");
    const promise = page.locator('.guide[data-words="Turns on the blue"]');
    for (const x of [32, 63]) await drag(page, [x, 189], undefined, () => promise.waitFor());
    await press(page, "Drive");
    assert.deepEqual(await outOfReach(page.locator(".options button, .pedals button")), []);
    await press(page, "Play");
    const passes = (what, holds) => () =>
      until(what, async () => holds((await middleOf(page, "wood")).x));
    await hold(
      page,
      "Drive right",
      "ArrowRight",
      passes("it has gone right", (x) => x > 130),
    );
    await hold(
      page,
      "Drive left",
      "ArrowLeft",
      passes("it has come back", (x) => x < 70),
    );
  });

  test(`on ${where}, a cannon fires`, async (t) => {
    const page = await pausedRoom(t, device);
    await use(page, "Line", "wall", 13);
    await drag(page, [25, 180], [65, 140]);
    await use(page, "Eraser", "wall", 7);
    await drag(page, [25, 180], [85, 120]);
    await use(page, "Brush", "tnt", 7);
    await drag(page, [25, 180], [28, 177]);
    await use(page, "Ellipse", "iron");
    await press(page, "Loose");
    await drag(page, [35, 160], [45, 170]);
    await press(page, "Play");
    await use(page, "Heat", "tnt", 3);
    await drag(page, [25, 180], undefined, () =>
      until("the ball is far away", async () => (await middleOf(page, "iron")).x > 120),
    );
  });

  test(`on ${where}, a balloon lifts its basket`, async (t) => {
    const page = await pausedRoom(t, device);
    await use(page, "Ellipse", "paper", 2);
    await press(page, "Outline only");
    await drag(page, [70, 100], [130, 165]);
    await use(page, "Fill", "helium");
    await drag(page, [100, 130]);
    await use(page, "Rectangle", "wood");
    await drag(page, [90, 183], [110, 195]);
    await use(page, "Hand");
    await press(page, "Rope");
    await drag(page, [100, 166], [100, 182]);
    await press(page, "Set loose");
    for (const y of [164, 194]) await drag(page, [108, y]);
    await press(page, "Play");
    await until("the basket is up", async () => (await middleOf(page, "wood")).y < 110);
  });
}

test("where weight breaks things a loaded shelf gives way, and the stress view has a scale", async (t) => {
  const page = await pausedRoom(t, desktop);
  await use(page, "Rectangle", "wood");
  await drag(page, [0, 120], [199, 123]);
  await use(page, "Rectangle", "sand");
  await drag(page, [0, 80], [199, 119]);
  await fromMenu(page, "Stress view");
  await page.keyboard.press("Escape");
  await page.getByRole("figure", { name: /^Stress/ }).waitFor();
  await fromMenu(page, "Wind and gravity");
  await page.getByLabel("Weight breaks things").click();
  await page.keyboard.press("Escape");
  await press(page, "Play");
  await until("it has gone", async () => (await cellAt(page, 100, 121)) !== "wood");
});
