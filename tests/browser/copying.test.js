// A copy works like its original, and Find knows things by their other names.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  cellAt,
  count,
  devices,
  drag,
  openOwnRoom,
  press,
  says,
  select,
  shows,
} from "../support/browser.js";
import { startServer, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

async function box(page, material, from, to) {
  await select(page, material, 0);
  await press(page, "Rectangle");
  await drag(page, from, to);
  await shows(page, ...to, material);
}

async function copy(page, from, to) {
  await press(page, "Select");
  await drag(page, from, to);
  await press(page, "Copy");
  await button(page, "Done").waitFor();
}

async function find(page, words) {
  await page.getByRole("searchbox").fill(words);
  return page.locator(".swatches button").allTextContents();
}

/** Which way a level bar with its hub at x, y first tips: 1 for clockwise, -1 for the other. */
async function spinOf(page, x, y) {
  const ends = () =>
    page.evaluate(
      ([x, y]) => [1, -1].find((side) => sandlot.cellAt(x + side * 12, y + 4) === "wood"),
      [x, y],
    );
  return until("the bar tips", async () => {
    await page.keyboard.press(".");
    return ends();
  });
}

for (const [kind, device] of Object.entries(devices)) {
  test(`${kind}: a piston pushes the way that its copy is turned`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    await box(page, "wall", [44, 48], [46, 52]);
    await box(page, "piston-right", [30, 48], [34, 52]);
    await shows(page, 43, 50, "piston-rod");
    await copy(page, [28, 46], [36, 54]);
    await press(page, "Flip");
    await drag(page, [120, 30]);
    await shows(page, 100, 30, "piston-rod");
    await press(page, "Rotate");
    await drag(page, [150, 60]);
    await shows(page, 150, 40, "piston-rod");
    assert.equal(await cellAt(page, 150, 60), "piston-up");
  });

  test(`${kind}: Find knows other names, and tools`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    assert.deepEqual((await find(page, "lamp")).slice(0, 2), ["Lamp", "LED"]);
    assert.ok((await find(page, "Rocks")).includes("Stone"));
    assert.ok((await find(page, "explosive")).includes("TNT"));
    assert.deepEqual(await find(page, "fan up"), ["Fan up"]);
    assert.equal((await find(page, "thermometer"))[0], "Sign");
    await find(page, "xyzzy");
    await says(page, "No material or tool is like that.");
    assert.equal((await find(page, "motor"))[0], "Motor");
    await press(page, "Motor tool");
    for (const name of ["Hand", "Motor"])
      assert.equal(await button(page, name).getAttribute("aria-pressed"), "true");
  });
}

test("the first cut and paste wait for their code, however slow that is", async (t) => {
  const { page } = await openOwnRoom(t, browser, server);
  const release = await new Promise((resolve) => {
    const held = new Promise((letGo) => resolve(letGo));
    page.route("**/extra.wasm", (route) => held.then(() => route.continue()));
  });
  await box(page, "wall", [20, 20], [25, 25]);
  const cells = await count(page, "wall");
  await press(page, "Select");
  await drag(page, [15, 15], [30, 30]);
  await page.keyboard.press("Control+x");
  await page.keyboard.press("Control+v");
  await drag(page, [100, 60]);
  release();
  await shows(page, 22, 22, "empty");
  await button(page, "Done").waitFor();
  await drag(page, [100, 60]);
  await until("it is pasted", async () => (await count(page, "wall")) === cells);
});

test("a belt that cannot stand on end says so, and runs the other way after two turns", async (t) => {
  const { page } = await openOwnRoom(t, browser, server);
  await box(page, "conveyor-right", [30, 50], [50, 52]);
  await copy(page, [28, 48], [52, 54]);
  await press(page, "Rotate");
  await says(page, "Conveyor cannot face that way.");
  await press(page, "Rotate");
  await drag(page, [120, 30]);
  await shows(page, 120, 30, "conveyor-left");
});

for (const feed of ["stepped", "cells"])
  test(`on the ${feed} feed a pasted motor runs, the other way when flipped, and Undo takes it`, async (t) => {
    const own = feed === "cells" ? await startServer({ args: ["--feed", "cells"] }) : server;
    const { page } = await openOwnRoom(t, browser, own);
    if (own !== server) t.after(() => own.stop());
    await page.keyboard.press("Space");
    await box(page, "wood", [25, 59], [55, 61]);
    await press(page, "Hand");
    await press(page, "Motor");
    await drag(page, [40, 60]);
    await shows(page, 40, 60, "motor");
    await copy(page, [20, 40], [60, 80]);
    await press(page, "Flip");
    await page.waitForTimeout(500); // A person's pace.
    await drag(page, [120, 60]);
    await shows(page, 120, 60, "motor");
    assert.equal(await spinOf(page, 120, 60), -1);
    assert.equal(await spinOf(page, 40, 60), 1);
    await press(page, "Undo");
    await until("the copy has gone", async () => (await count(page, "motor")) === 9);
  });

test("Find knows a pack's other names, and the built-in ones in a room under the oldest rules", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  await server.api(`rooms/${name}/pack`, {
    method: "PUT",
    key,
    body: '[material.goo]\nother-names = "gunk, crème"',
  });
  await until("it is found", async () => (await find(page, "creme"))[0] === "Goo");
  const classic = await openOwnRoom(t, browser, server, { plan: { rules: "classic" } });
  assert.equal((await find(classic.page, "lamp"))[0], "LED");
});
