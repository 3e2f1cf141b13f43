// People in one room, in real browsers.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  agreed,
  count,
  launchChromium,
  moveTo,
  openPage,
  pour,
  stateOf,
} from "../support/browser.js";
import { startServer, until } from "../support/program.js";

let browser;
before(async () => {
  browser = await launchChromium();
});
after(() => browser.close());

for (const [option, feed] of [
  ["auto", "stepped"],
  ["cells", "cells"],
]) {
  test(`with --feed ${option}, two pages and a late third end with the server's checksum`, async (t) => {
    const server = await startServer({ args: ["--feed", option] });
    const first = await openPage(t, browser, server.url);
    const second = await openPage(t, browser, `${server.url}/r/commons`);
    t.after(() => server.stop());

    await pour(first, "sand", [500, 300], 800);
    await until("the second page sees sand", async () => (await count(second, "sand")) > 0);
    await pour(first, "water", [520, 100], 800);
    const third = await openPage(t, browser, server.url);

    const room = await agreed(server, "commons", [first, second, third]);
    assert.ok(room.counts.sand >= 700 && room.counts.water >= 700);
    assert.equal(room.players, 3);
    assert.equal(room.repairs, 0);
    for (const page of [first, second, third]) {
      assert.equal((await stateOf(page)).feed, feed);
      assert.equal(await count(page, "sand"), room.counts.sand);
    }
  });
}

test("rooms are separate worlds, and nothing loads from another host", async (t) => {
  const server = await startServer();
  const hosts = new Set();
  const watch = (page) => page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  const here = await openPage(t, browser, `${server.url}/r/here`, { before: watch });
  const there = await openPage(t, browser, `${server.url}/r/there/`);
  t.after(() => server.stop());

  await pour(here, "sand", [500, 540], 100);
  await agreed(server, "here", [here]);
  assert.deepEqual((await agreed(server, "there", [there])).counts, {});
  assert.deepEqual([...hosts], [server.url]);
});

test("a cursor shows its player's name, as typed, and colour", async (t) => {
  const server = await startServer();
  const name = "<b>Zoë</b> 🦀 שלום";
  const remember = (page) =>
    page.addInitScript((text) => {
      localStorage.setItem("sandlot.name", text);
      localStorage.setItem("sandlot.colour", "#ff8a80");
    }, name);
  const mover = await openPage(t, browser, server.url, { before: remember });
  const watcher = await openPage(t, browser, server.url);
  t.after(() => server.stop());

  await moveTo(mover, 300, 200);
  const label = watcher.locator(".cursor.other bdi");
  assert.equal(await label.textContent(), name);
  assert.equal(
    await label.evaluate((e) => getComputedStyle(e).backgroundColor),
    "rgb(255, 138, 128)",
  );
  await mover.close();
  await label.waitFor({ state: "detached" });
});

test("the page says when the server is gone, and rejoins when it is back", async (t) => {
  let server = await startServer();
  const page = await openPage(t, browser, server.url);
  t.after(() => server.stop());
  await pour(page, "sand", [500, 540], 100);

  assert.equal(await server.stop(), 0);
  await page.locator(".link", { hasText: "Reconnecting" }).waitFor();
  server = await startServer({ port: server.port });
  await page.locator(".link.connected").waitFor();
  await pour(page, "water", [500, 540], 100);
  assert.ok((await agreed(server, "commons", [page])).counts.water > 0);
});
