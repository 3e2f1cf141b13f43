// Every tool is an undo step, and the hand says why it has done nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  agreed,
  button,
  count,
  devices,
  drag,
  draw,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  shows,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** A person's pace, at which two presses are not a double click. */
const paceMs = 350;

async function pressInTurn(page, ...names) {
  for (const name of names) {
    await press(page, name);
    await sleep(paceMs);
  }
}

async function box(page, material, from, to) {
  await select(page, material, 2);
  if ((await button(page, "Rectangle").getAttribute("aria-pressed")) !== "true")
    await pressInTurn(page, "Rectangle");
  await drag(page, from, to);
}

const counts = (page, name, cells) =>
  until(`there are ${cells} cells of ${name}`, async () => (await count(page, name)) === cells);

for (const [kind, device] of Object.entries(devices)) {
  test(`${kind}: a see-saw is pinned, tips under a loose crate, and is undone step by step`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device });
    await box(page, "wood", [97, 70], [103, 119]);
    await box(page, "wood", [60, 64], [140, 69]);
    const drawn = await agreed(server, name, [page]);

    await pressInTurn(page, "Hand");
    await drag(page, [120, 66], [120, 40]);
    await says(page, "That is fixed in place");
    await pressInTurn(page, "Pin");
    await drag(page, [100, 66]);
    await counts(page, "pin", 9);

    await select(page, "iron", 2);
    await pressInTurn(page, "Rectangle", "Loose");
    await drag(page, [124, 54], [135, 63]);
    await until("it has tipped", () => page.evaluate(() => sandlot.cellAt(65, 66) === "empty"));
    await shows(page, 100, 100, "wood");

    await pressInTurn(page, "Undo");
    await counts(page, "iron", 0);
    await pressInTurn(page, "Undo");
    await shows(page, 65, 66, "wood");
    await counts(page, "wood", drawn.counts.wood);
    await fromMenu(page, "Redo");
    await counts(page, "pin", 9);
    assert.equal((await page.evaluate(() => sandlot.counters())).repairs, 0);
  });
}

test("the hand says that wall never moves, and that a shape is too large", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server, {
    plan: { width: 320, height: 240 },
  });
  await box(page, "wall", [140, 20], [180, 40]);
  await box(page, "stone", [5, 70], [315, 230]);
  await agreed(server, name, [page]);
  await pressInTurn(page, "Hand", "Set loose");
  await drag(page, [160, 30]);
  await says(page, "Wall never moves");
  await drag(page, [160, 100]);
  await says(page, "too large to be loose");
});

test("Undo thaws what Cool froze, and moves a sign back", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await box(page, "water", [0, 80], [199, 119]);
  const { water } = (await agreed(server, name, [page])).counts;
  await select(page, "water", 8);
  await pressInTurn(page, "Cool");
  await drag(page, [90, 86], [100, 86], () =>
    until("it freezes", async () => (await count(page, "ice")) > 250),
  );
  await pressInTurn(page, "Undo");
  await counts(page, "water", water);
  assert.equal(await count(page, "ice"), 0);

  const signIsAt = (x) =>
    until(
      `the sign is at ${x}`,
      async () => (await server.json(`rooms/${name}/signs`)).map((sign) => sign.x).join() === x,
    );
  await pressInTurn(page, "Sign");
  await drag(page, [100, 40]);
  await page.getByLabel("Words").fill("thin ice");
  await pressInTurn(page, "Put it up");
  await page.locator(".shield").waitFor({ state: "detached" });
  await drag(page, [100, 40], [140, 50]);
  await signIsAt("140");
  await pressInTurn(page, "Undo");
  await signIsAt("100");
  await pressInTurn(page, "Undo");
  await page.getByText("thin ice").waitFor({ state: "detached" });
});

test("Take it back keeps what a friend has drawn since", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const friend = await openPage(t, browser, `${server.url}/r/${name}`);
  await draw(page, "wall", 0, [50, 50], [59, 50]);
  await agreed(server, name, [page, friend]);
  await press(page, "Clear");
  await counts(friend, "wall", 0);
  await draw(friend, "wood", 0, [50, 70], [69, 70]);
  await counts(page, "wood", 20);
  await press(page, "Take it back");
  await counts(friend, "wall", 10);
  assert.deepEqual((await agreed(server, name, [page, friend])).counts, { wall: 10, wood: 20 });
});
