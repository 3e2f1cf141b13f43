// Day and night, the shake of a blast, and the code that a page fetches only when its world needs it.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  desktop,
  draw,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  stateOf,
} from "../support/browser.js";
import { colourOf } from "../support/pictures.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

test("an owner makes it night for everyone, even under the classic rules, and a saved world keeps it", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server, { plan: { rules: "classic" } });
  const guest = await openPage(t, browser, `${server.url}/r/${name}`);
  const skyIs = (what, isRight) =>
    until(`the sky is ${what}`, async () => isRight((await colourOf(guest, 100, 60))[2]));
  await draw(page, "wall", 3, [10, 110]);
  await fromMenu(page, "Day and night");
  await press(page, "Night");
  await skyIs("dark", (blue) => blue < 70);
  await agreed(server, name, [page, guest]);
  const saved = await (await server.api(`rooms/${name}/world.sandlot`)).arrayBuffer();
  await press(page, "Day");
  await skyIs("blue", (blue) => blue > 180);
  await server.json(`rooms/${name}/world.sandlot`, {
    method: "PUT",
    key,
    body: Buffer.from(saved),
  });
  await skyIs("dark again", (blue) => blue < 70);
});

test("a page waits for the code of a friend's machine, and so never drifts from the room", async (t) => {
  const { page: friend, name } = await openOwnRoom(t, browser, server);
  const held = [];
  const page = await openPage(t, browser, `${server.url}/r/${name}`, {
    before: (opened) => opened.route("**/extra.wasm", (route) => held.push(route)),
  });
  await draw(friend, "battery", 3, [20, 100]);
  await draw(friend, "wire", 1, [24, 100], [60, 100]);
  await draw(friend, "laser-right", 2, [63, 100]);
  const route = await until("the page asks for it", () => held[0]);
  await until("the laser shines", async () => (await server.room(name)).counts.beam > 0);
  await route.continue();
  await until("the page has the beam", () => page.evaluate(() => sandlot.count("beam") > 0));
  await press(friend, "Pause");
  await agreed(server, name, [friend, page]);
  assert.equal((await stateOf(page)).repairs, 0);
});

test("a blast shakes the picture, unless motion is to be reduced", async (t) => {
  const before = (page) =>
    page.addInitScript(() => {
      window.shakes = 0;
      HTMLCanvasElement.prototype.animate = () => window.shakes++;
    });
  const { page, name } = await openOwnRoom(t, browser, server, { before });
  const device = { ...desktop, reducedMotion: "reduce" };
  const calm = await openPage(t, browser, `${server.url}/r/${name}`, { before, device });
  await draw(page, "tnt", 10, [100, 80]);
  await draw(page, "fire", 14, [100, 80]);
  await until("it shakes", () => page.evaluate(() => window.shakes > 0));
  await agreed(server, name, [page, calm]);
  assert.equal(await calm.evaluate(() => window.shakes), 0);
});
