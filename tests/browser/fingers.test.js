// What is peculiar to a phone: fingers that land one after the other, and sound that is cut off.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  count,
  drag,
  fromMenu,
  openPage,
  phone,
  press,
  select,
  shows,
  toScreen,
  touch,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** Puts a second finger down `lateMs` after the first, by their events' own times, and spreads them. */
async function pinch(page, cell, lateMs, between) {
  const devtools = await page.context().newCDPSession(page);
  const first = { ...(await toScreen(page, ...cell)), id: 0 };
  const began = Date.now();
  const send = (type, ms, ...touchPoints) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: (began + ms) / 1000,
    });
  await send("touchStart", 0, first);
  await between();
  await send("touchStart", lateMs, first, { x: first.x + 40, y: first.y, id: 1 });
  await send("touchMove", lateMs + 10, first, { x: first.x + 60, y: first.y, id: 1 });
  await send("touchEnd", lateMs + 20);
}

test("a finger's mark shows at once, and a pinch leaves none, however late its second finger", async (t) => {
  const name = await server.smallRoom();
  const page = await openPage(t, browser, `${server.url}/r/${name}`, { device: phone });
  await select(page, "wall", 2);
  await page.evaluate(() => {
    window.nextFrame = new Promise((resolve) =>
      addEventListener("pointerdown", () =>
        requestAnimationFrame(() => resolve(sandlot.count("wall"))),
      ),
    );
  });
  await drag(page, [100, 60]);
  assert.equal(await page.evaluate(() => window.nextFrame), 21);

  const roomHas = (cells) =>
    until(
      `the room has ${cells} cells`,
      async () => (await server.room(name)).counts.wall === cells,
    );
  await roomHas(21);
  for (const [cell, lateMs, between] of [
    [[80, 60], 30, () => {}],
    [[80, 60], 400, () => roomHas(42)],
  ]) {
    await pinch(page, cell, lateMs, between);
    assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 21 });
    await press(page, "The whole world");
  }

  // A first finger that has painted nothing must not cost the stroke before it.
  await select(page, "wall", 0);
  await pinch(page, [100, 60], 400, () =>
    page.evaluate(() => new Promise((r) => setTimeout(r, 100))),
  );
  await drag(page, [110, 60]);
  await shows(page, 110, 60, "wall");
  assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 22 });

  // A stroke that was well under way stays.
  await pinch(page, [90, 60], 2000, () => roomHas(23));
  assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 23 });
});

test("a pinch after Undo leaves the Redo", async (t) => {
  const name = await server.smallRoom();
  const page = await openPage(t, browser, `${server.url}/r/${name}`, { device: phone });
  const roomHas = (cells) =>
    until(
      `the room has ${cells} cells`,
      async () => ((await server.room(name)).counts.wall ?? 0) === cells,
    );
  await select(page, "wall", 2);
  await drag(page, [100, 60]);
  await roomHas(21);
  await press(page, "Undo");
  await roomHas(0);
  await pinch(page, [80, 60], 400, () => roomHas(21));
  await roomHas(0);
  await fromMenu(page, "Redo");
  await shows(page, 100, 60, "wall");
  assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 21 });
});

test("a finger's ring goes when it lifts, for its owner and for a friend", async (t) => {
  const name = await server.smallRoom();
  const page = await openPage(t, browser, `${server.url}/r/${name}`, { device: phone });
  const friend = await openPage(t, browser, `${server.url}/r/${name}`);
  const rings = [page.locator(".cursor.own:not([hidden])"), friend.locator(".cursor.other")];
  const ringsAre = (state) => Promise.all(rings.map((ring) => ring.waitFor({ state })));
  await drag(page, [100, 60], undefined, () => ringsAre("attached"));
  await ringsAre("detached");
});

test("sound that the system has interrupted comes back at the next touch", async (t) => {
  // As on iOS, nothing but a gesture ends the interruption.
  const before = (page) =>
    page.addInitScript(() => {
      window.AudioContext = class extends AudioContext {
        get state() {
          return window.interrupted ? "interrupted" : super.state;
        }
        resume() {
          if (/^(pointer|touch)/.test(window.event?.type)) window.interrupted = false;
          return window.interrupted ? Promise.reject(new Error("not now")) : super.resume();
        }
      };
    });
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
    device: phone,
    before,
  });
  await press(page, "Sand");
  await touch(page, "touchStart", await toScreen(page, 100, 20));
  await page.evaluate(() => {
    window.interrupted = true;
  });
  await until("it pours", async () => (await count(page, "sand")) > 200);
  assert.equal(await page.evaluate(() => window.interrupted), true);
  await touch(page, "touchEnd");
  await until("it is resumed", () => page.evaluate(() => !window.interrupted));
});
