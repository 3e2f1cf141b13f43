// Inventing a material, finding one, and pressing a machine's buttons.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  count,
  devices,
  drag,
  fromMenu,
  goToRoom,
  hasMaterial,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  stateOf,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const put = (name, key, path, body) =>
  server.json(`rooms/${name}/${path}`, { method: "PUT", body, key });
const tankHas = (page, green) =>
  page.getByRole("img", { name: "The test tank" }).evaluate((canvas, least) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((value, i) => i % 4 === 1 && value > least && data[i - 1] < 40);
  }, green);

for (const kind of ["desktop", "upright phone"]) {
  const device = devices[kind];

  test(`${kind}: an owner invents a material, and a friend has it with no reload`, async (t) => {
    const { page, name, key } = await openOwnRoom(t, browser, server, { device });
    await put(name, key, "pack", '# Keep this.\n[material.grit]\nlike = "sand" # And this.\n');
    await hasMaterial(page, "grit");
    const friend = await openPage(t, browser, `${server.url}/r/${name}`);
    await friend.evaluate(() => Object.assign(window, { unreloaded: true }));

    await fromMenu(page, "Invent a material");
    await page.getByLabel("A new material’s name").fill("Green Slime");
    await page.getByLabel("Starts like").selectOption("honey");
    await press(page, "Add");
    for (const colour of ["Dark colour", "Light colour"])
      await page.getByLabel(colour).fill("#00f000");
    await page.getByLabel("Description").fill("<img src=x> glop");
    await page.getByLabel("Weight").fill("0");
    await page.getByLabel("Weight").blur();
    await says(page, "for green slime, “Weight (water is 1000)” must be a whole number");
    await page.getByLabel("Weight").fill("900");
    await press(page, "Add a reaction");
    await page.getByLabel("That becomes").selectOption("ice");
    await until("the tank shows it", () => tankHas(page, 200));
    await press(page, "Save for everyone");

    await Promise.all([page, friend].map((player) => hasMaterial(player, "green-slime")));
    await press(friend, "Own shelf");
    await press(friend, "Green slime");
    await says(friend, "<img src=x> glop");
    await drag(friend, [100, 100]);
    await until("the owner sees it", async () => (await count(page, "green-slime")) > 0);
    // It would creep for half a minute.
    await server.json(`rooms/${name}/pace`, { method: "POST", key, body: { paused: true } });
    assert.ok((await agreed(server, name, [page, friend])).counts["green-slime"] > 0);
    assert.deepEqual(
      [(await stateOf(friend)).feed, await friend.evaluate(() => unreloaded)],
      ["stepped", true],
    );
    const text = await (await server.api(`rooms/${name}/pack`)).text();
    assert.ok(text.startsWith('# Keep this.\n[material.grit]\nlike = "sand" # And this.\n'), text);
    assert.match(text, /with-into = "ice"/);

    await fromMenu(page, "Invent a material");
    await press(page, "Remove green slime");
    await until("it asks", () => press(page, "Remove it?").then(() => true));
    await page.getByLabel(/cells of green slime become/).selectOption("glass");
    await press(page, "Save for everyone");
    await until("the friend has glass", async () => (await count(friend, "glass")) > 0);
  });

  test(`${kind}: a card says what a material is made from, and keeps it as a favourite`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    await page.getByLabel("Find a material").fill("bronze");
    await page.keyboard.press("Enter");
    await press(page, "About this material");
    await says(page, "Over 950 °C: molten bronze");
    await press(page, "Favourite");
    await press(page, "Molten bronze");
    await button(page, "Molten tin").waitFor();
    await page.reload();
    assert.equal(await page.locator(".swatch").first().textContent(), "Bronze");
  });

  test(`${kind}: a guest presses a toggle in a locked room`, async (t) => {
    const { name, owner_key } = await server.json("rooms", {
      method: "POST",
      body: { width: 200, height: 120 },
    });
    const key = `.${owner_key}`;
    await put(
      name,
      key,
      "world.sandlot",
      `t = toggle\nT = tnt\n_ = wire\n\n${`${"t".repeat(30)}${"_".repeat(60)}T\n`.repeat(30)}`,
    );
    await server.json(`rooms/${name}/settings`, { method: "PATCH", body: { locked: true }, key });
    const guest = await openPage(t, browser, `${server.url}/r/${name}`, { device });
    await until("the world is there", async () => (await count(guest, "tnt")) === 30);
    await drag(guest, [70, 105]);
    await until("the charge has gone off", async () => !(await server.room(name)).counts.tnt);
  });
}

test("a stamp brings its materials to another of the owner's rooms", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  await put(name, key, "pack", '[material.jade]\nlike = "stone"\n');
  await put(name, key, "world.sandlot", `j = jade\n\n${`${"j".repeat(20)}\n`.repeat(20)}`);
  await until("the jade is there", async () => (await count(page, "jade").catch(() => 0)) === 400);
  await select(page, "sand");
  await press(page, "Select");
  await drag(page, [80, 90], [120, 119]);
  await press(page, "Keep");
  await says(page, "on your shelf");
  const other = await server.json("rooms", { method: "POST", body: { width: 200, height: 120 } });
  await goToRoom(page, `${server.url}/r/${other.name}#key=${other.owner_key}`);
  await press(page, "Stamps");
  await press(page, "Stamp 1");
  await press(page, "Add its materials to this room");
  await press(page, "Save for everyone");
  await hasMaterial(page, "jade");
  await button(page, "Add its materials to this room").waitFor({ state: "detached" });
  await drag(page, [100, 60]);
  assert.equal((await agreed(server, other.name, [page])).counts.jade, 400);
});

test("a stamp is kept though the page is left at once", async (t) => {
  // Gzip never ends, as if the page had gone first.
  const before = (page) =>
    page.addInitScript(() => {
      window.CompressionStream = class {
        readable = new ReadableStream();
        writable = new WritableStream();
      };
    });
  const { page, name, key } = await openOwnRoom(t, browser, server, { before });
  await put(name, key, "world.sandlot", `w = wood\n\n${`${"w".repeat(20)}\n`.repeat(20)}`);
  await until("the wood is there", async () => (await count(page, "wood")) === 400);
  await press(page, "Select");
  await drag(page, [80, 90], [120, 119]);
  await press(page, "Keep");
  const other = await server.smallRoom();
  await goToRoom(page, `${server.url}/r/${other}`);
  await press(page, "Stamps");
  await press(page, "Stamp 1");
  await button(page, "Done").waitFor();
  await drag(page, [100, 60]);
  assert.deepEqual((await agreed(server, other, [page])).counts, { wood: 400 });
});
