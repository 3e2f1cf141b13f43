// The main things that players do, in WebKit.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  agreed,
  connected,
  count,
  dearWorld,
  drag,
  draw,
  openPage,
  pour,
  shows,
  stateOf,
} from "../support/browser.js";
import { colourOf, logo } from "../support/pictures.js";
import { scratchFolder, until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { browser, server } from "../support/shared.js";
import { launchWebKit } from "../support/webkit.js";

const enter = "\uE007";
let page;
before(async () => {
  page = await launchWebKit();
});
after(() => page?.close());

/** Test `t` fails if the page throws. */
async function enterRoom(t, name, url = server.url) {
  await page.goto(`${url}/r/${name}?effects=off`);
  await connected(page);
  await page.evaluate(() => {
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  });
  t.after(async () => assert.deepEqual(await page.evaluate(() => window.errors ?? []), []));
  return name;
}

test("it predicts a stroke, steps fire and water as Chromium and the server do, and chats", async (t) => {
  t.diagnostic(`WebKit ${page.version}`);
  const proxy = await startProxy(server.port);
  const name = await enterRoom(t, await server.smallRoom(), proxy.url);
  t.after(() => proxy.stop());
  const friend = await openPage(t, browser, `${server.url}/r/${name}`);
  proxy.hold();
  await draw(page, "wall", 1, [40, 60], [100, 90], [160, 60]);
  await shows(page, 100, 90, "wall");
  assert.deepEqual((await server.room(name)).counts, {});
  proxy.release();
  await pour(friend, "water", [100, 70], 300);
  await draw(page, "fire", 4, [100, 50]);
  await pour(page, "sand", [90, 60], 200);
  assert.equal((await agreed(server, name, [page, friend])).repairs, 0);
  assert.equal((await stateOf(page)).repairs, 0);

  await page.press("People and chat");
  await page.type('//form[@class="say"]//input', `Hello${enter}`);
  await friend.getByText("Hello").waitFor();
});

test("its worker steps a room that is on the move", async (t) => {
  await enterRoom(t, (await server.json("rooms", { method: "POST", body: dearWorld })).name);
  await until("its worker has stepped", async () => (await stateOf(page)).workerSteps > 0);
  const { tick } = await stateOf(page);
  await until("a checksum has come", async () => (await stateOf(page)).tick > tick + 60);
  assert.equal((await stateOf(page)).repairs, 0);
});

test("it draws shapes, undoes, copies, and keeps a stamp over a reload", async (t) => {
  const name = await enterRoom(t, await server.smallRoom());
  await page.press("Wood");
  await page.press("Rectangle");
  await drag(page, [20, 40], [29, 49], () => page.waitFor('//canvas[@class="spans"]'));
  await shows(page, 29, 49, "wood");
  await page.press("Undo");
  await shows(page, 29, 49, "empty");
  await page.press("Redo");
  await shows(page, 29, 49, "wood");
  await page.press("Select");
  await drag(page, [15, 35], [35, 55]);
  await page.press("Copy");
  await page.press("Keep");
  await page.waitFor('//*[contains(text(), "on your shelf")]');

  await enterRoom(t, name);
  await page.press("Stamps");
  await page.press("Stamp 1");
  await page.waitFor('//button[.="Done"]');
  await drag(page, [100, 60]);
  assert.deepEqual((await agreed(server, name, [page])).counts, { wood: 200 });
});

test("it opens an SVG through the file picker", async (t) => {
  const name = await enterRoom(t, await server.smallRoom());
  const path = join(scratchFolder(), logo.name);
  writeFileSync(path, logo.buffer);
  await page.press("Menu");
  await page.press("Add a picture");
  await page.type('//input[@type="file"]', path);
  await page.waitFor('//button[.="Let it fall"]');
  await drag(page, [100, 50]);
  await agreed(server, name, [page]);
  assert.deepEqual(await colourOf(page, 140, 50), [0x88, 0xcc, 0xee]);
});

test("it makes a room, fills it with a starter, and looks at its history", async (t) => {
  await enterRoom(t, "made-in-webkit");
  await page.press("Room settings");
  await page.press("Close");
  await page.press("Start from the blaze");
  await until("the starter shows", async () => (await count(page, "glass")) > 1000);
  await page.press("History");
  await page.waitFor('//*[contains(text(), "This is the past")]');
  await page.press("History");
  await page.press("Clear");
  assert.deepEqual((await agreed(server, "made-in-webkit", [page])).counts, {});
});
