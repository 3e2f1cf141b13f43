// What a browser kept under each release still works.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { csvParse } from "d3-dsv";
import {
  agreed,
  button,
  connected,
  drag,
  fromMenu,
  goToRoom,
  hasMaterial,
  launchChromium,
  openPage,
  press,
  says,
  stateOf,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { releasedJson, serveReleasedDatabase } from "../support/released.js";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

const storage = releasedJson("browser.json");
const withStorage = (page) =>
  page.addInitScript((kept) => Object.assign(localStorage, kept), storage);

test("a browser's name, owner's key and stamp are as they were", async (t) => {
  const server = await serveReleasedDatabase(t);

  // The room is invite-only, so it is the stored key that lets the page in.
  const page = await openPage(t, browser, `${server.url}/r/beach`, { before: withStorage });
  const people = await server.json("rooms/beach/people", { key: `.${server.hostKey()}` });
  assert.equal(people.find((person) => person.name === storage["sandlot.name"]).owner, true);

  const name = await server.smallRoom();
  await goToRoom(page, `${server.url}/r/${name}`);
  await press(page, "Stamps");
  await press(page, "Stamp 1");
  await button(page, "Done").waitFor();
  await drag(page, [100, 60]);
  await until("the stamp has landed", async () => (await server.room(name)).counts.iron > 0);
  const { counts } = await agreed(server, name, [page]);
  assert.deepEqual([counts.iron, counts.wood], [44, 287]);
});

test("a favourite and a stamp with materials of its own are as they were", async (t) => {
  const server = await serveReleasedDatabase(t, { release: 2 });
  const { name, owner_key: key } = await server.json("rooms", {
    method: "POST",
    body: { width: 200, height: 120 },
  });
  await server.json(`rooms/${name}/pace`, {
    method: "POST",
    key: `.${key}`,
    body: { paused: true },
  });
  const before = (page) =>
    page.addInitScript(
      (kept) => Object.assign(localStorage, kept),
      releasedJson("browser.json", 2),
    );
  const page = await openPage(t, browser, `${server.url}/r/${name}#key=${key}`, { before });
  assert.equal(await page.locator(".swatch").first().textContent(), "Bronze");
  for (const label of ["Stamps", "Stamp 1", "Add its materials to this room", "Save for everyone"])
    await press(page, label);
  await hasMaterial(page, "slime");
  await button(page, "Add its materials to this room").waitFor({ state: "detached" });
  await drag(page, [100, 60]);
  assert.equal((await agreed(server, name, [page])).counts.slime, 16);
});

test("a discovery, a room's readings and a stamp with a rope are as they were", async (t) => {
  const server = await serveReleasedDatabase(t, { release: 3 });
  const kept = releasedJson("browser.json", 3);
  const before = (page) => page.addInitScript((all) => Object.assign(localStorage, all), kept);
  const page = await openPage(t, browser, `${server.url}/r/beach`, { before });
  await fromMenu(page, "Instruments and speed");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as CSV"),
  ]);
  const { run } = JSON.parse(kept["sandlot.readings.beach"]);
  const rows = csvParse(readFileSync(await download.path(), "utf8").trim());
  assert.deepEqual(
    rows.slice(0, 10).map((row) => Number(row["Sea (°C)"])),
    run.series[0].values.slice(0, 10),
  );

  const name = await server.smallRoom();
  await goToRoom(page, `${server.url}/r/${name}`);
  for (const label of ["Stamps", "Stamp 1"]) await press(page, label);
  await button(page, "Done").waitFor();
  await drag(page, [100, 60]);
  const scene = async () => (await server.api(`rooms/${name}/scene.txt`)).text();
  await until("the rope is there", async () => /^rope /m.test(await scene()));
  const { counts } = await server.room(name);
  assert.deepEqual([counts.wood, counts.iron], [80, 36]);

  await fromMenu(page, "Discoveries");
  await says(page, /^1 of \d+/);
});

test("an owner is offered the newest physics once, and can take the move back", async (t) => {
  const server = await serveReleasedDatabase(t);
  const page = await openPage(t, browser, `${server.url}/r/beach`, { before: withStorage });
  const isUnder = (rules) =>
    until(`the page steps the room under the ${rules} rules`, async () => {
      const room = await server.json("rooms/beach", { key: `.${server.hostKey()}` });
      const { connected, feed, hash } = await stateOf(page);
      return room.rules === rules && connected && feed === "stepped" && hash === room.hash;
    });
  await press(page, "Update it");
  await isUnder("vivid");
  await press(page, "Take it back");
  await isUnder("classic");

  await page.reload();
  await connected(page);
  await press(page, "Menu");
  await button(page, "Use the newest physics").waitFor();
  assert.equal(await button(page, "Update it").count(), 0);
  await press(page, "Use the newest physics");
  await isUnder("vivid");
});
