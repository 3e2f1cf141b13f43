// The book of discoveries, and packs that are switched on with one press.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  connected,
  count,
  devices,
  fromMenu,
  hasMaterial,
  openOwnRoom,
  openPage,
  pour,
  press,
  says,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const noted = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("sandlot.discoveries.v1") ?? "[]"));

test("a discovery is noted for the player who made it, and not for one who watched", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const watcher = await openPage(t, browser, `${server.url}/r/${name}`);
  await pour(page, "baking-soda", [100, 110], 80);
  await pour(page, "vinegar", [100, 90], 40);
  await until("it is noted", async () => (await noted(page)).length > 0);
  await until("the watcher sees it", () => count(watcher, "carbon-dioxide"));
  assert.deepEqual(await noted(watcher), []);

  await page.reload();
  await connected(page);
  await fromMenu(page, "Discoveries");
  const all = await server.json(`rooms/${name}/discoveries`);
  await says(page, `${(await noted(page)).length} of ${all.length}`);
  await page
    .getByRole("listitem")
    .filter({ hasText: /soda.*vinegar|vinegar.*soda/i })
    .first()
    .waitFor();
  await says(page, "Still to find");
});

for (const kind of ["desktop", "upright phone"]) {
  test(`${kind}: shipped packs go on and off beside the room's own`, async (t) => {
    const { page, name, key } = await openOwnRoom(t, browser, server, { device: devices[kind] });
    const body = '[material.goo]\nlike = "honey"\n[material.cheese]\ncolours = ["#0000ff"]\n';
    await server.api(`rooms/${name}/pack`, { method: "PUT", key, body });
    await hasMaterial(page, "goo");
    await fromMenu(page, "More materials");
    const shelf = (pack) => page.getByRole("region", { name: pack });
    await button(shelf("Kitchen"), "Switch on").click();
    await hasMaterial(page, "flour");
    await button(shelf("Toys"), "Switch on").click();
    await hasMaterial(page, "white-hole");
    await button(shelf("Kitchen"), "Switch off").click();
    await press(page, "And lose their cells?");
    await button(shelf("Kitchen"), "Switch on").waitFor();
    const text = await (await server.api(`rooms/${name}/pack`)).text();
    assert.match(text, /material\.goo/);
    assert.match(text, /material\.white-hole/);
    assert.match(text, /material\.cheese[^[]*\[ *"#0000ff"/);
    assert.doesNotMatch(text, /flour/);
  });
}

test("a work in the gallery gives its pack to another room", async (t) => {
  const source = await server.json("rooms", { method: "POST", body: { width: 64, height: 64 } });
  const key = `.${source.owner_key}`;
  const put = (part, body) =>
    server.api(`rooms/${source.name}/${part}`, { method: "PUT", key, body });
  await put("pack", '[material.Zest]\nlike = "sand"\n');
  await put("world.sandlot", "z = zest\n\nzzz\n");
  const body = { title: "Zesty", listed: true };
  await server.json(`rooms/${source.name}/publish`, { method: "POST", key, body });

  const { page } = await openOwnRoom(t, browser, server);
  await fromMenu(page, "Gallery");
  await page.getByLabel("Find a work").fill("Zesty");
  await press(page, "Use its materials");
  await hasMaterial(page, "zest");
  await pour(page, "zest", [100, 60], 20);
});
