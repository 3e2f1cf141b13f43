// The page's workers, and what a slow device is sent and draws.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  agreed,
  connected,
  count,
  dearWorld,
  launchFirefox,
  openPage,
  phone,
  stateOf,
} from "../support/browser.js";
import { runBots, startServer, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** By default its steps are dear enough for any machine to take them in the worker. */
async function movingRoom(host = server, world = dearWorld) {
  const body = { ...world, controls: "everyone" };
  const { name } = await host.json("rooms", { method: "POST", body });
  const pause = () => host.json(`rooms/${name}/pace`, { method: "POST", body: { paused: true } });
  return { name, url: `${host.url}/r/${name}`, pause };
}

const goesOn = async (page) => {
  const { tick } = await stateOf(page);
  await until("a second has passed", async () => (await stateOf(page)).tick > tick + 60);
};

test("the worker steps in Chromium, in Firefox and in another site's iframe", async (t) => {
  const { name, url, pause } = await movingRoom();
  const site = createServer((_, response) => response.end(`<iframe src="${url}?watch"></iframe>`));
  await new Promise((listening) => site.listen(0, "127.0.0.1", listening));
  t.after(() => site.close().closeAllConnections());
  const chromium = await openPage(t, browser, url);
  const blog = await openPage(t, browser, `http://127.0.0.1:${site.address().port}`, {
    ready: (opened) => connected(opened.frames()[1]),
  });
  const fox = await launchFirefox();
  t.after(() => fox.close());
  const firefox = await fox.newPage();
  await firefox.goto(url);
  await connected(firefox);

  const pages = [chromium, blog.frames()[1], firefox];
  for (const page of pages)
    await until("its worker has stepped", async () => (await stateOf(page)).workerSteps > 0);
  await goesOn(firefox);
  await pause();
  assert.equal((await agreed(server, name, pages)).repairs, 0);
});

test("a page whose worker does not load takes the steps itself", async (t) => {
  const cheap = { width: 256, height: 144, starter: "fountain" };
  const { name, url, pause } = await movingRoom(server, cheap);
  const page = await openPage(t, browser, url, {
    before: (opened) => opened.context().route("**/steps.js", (route) => route.abort()),
  });
  await goesOn(page);
  await pause();
  assert.equal((await agreed(server, name, [page])).repairs, 0);
  const { workerSteps, feed } = await stateOf(page);
  assert.deepEqual([workerSteps, feed], [0, "stepped"]);
});

test("on cells a phone is sent little, and all of its world is right when the room stops", async (t) => {
  const own = await startServer({ args: ["--feed", "cells"] });
  const { name, url, pause } = await movingRoom(own, { width: 1024, height: 576 });
  const page = await openPage(t, browser, url, { device: phone });
  t.after(() => own.stop());
  const bots = runBots(url, { players: 8, painters: 8, seconds: 4, material: "sand" });
  await until("the rain is heavy", async () => (await count(page, "sand")) > 15_000);
  const from = { ...(await stateOf(page)), at: performance.now() };
  await bots;
  const bytes = (await stateOf(page)).bytesReceived - from.bytesReceived;
  // The rate is a limit that the room keeps to, so a slow machine cannot raise it.
  assert.ok(bytes < 150 * (performance.now() - from.at) + 20_000, `${bytes} bytes`);

  await pause();
  await agreed(own, name, [page]);
  // What was out of view has been drawn too, since a fresh picture is the same.
  const picture = () => page.locator("canvas.world").evaluate((canvas) => canvas.toDataURL());
  const fresh = await openPage(t, browser, url, { device: phone });
  const wanted = () => fresh.locator("canvas.world").evaluate((canvas) => canvas.toDataURL());
  await until("the pictures are the same", async () => (await picture()) === (await wanted()));
});
