// A room under an older version of the rules offers all that its version has.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  cellAt,
  count,
  drag,
  fromMenu,
  hasMaterial,
  openOwnRoom,
  press,
  says,
  select,
  shows,
  stateOf,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const openRoomUnder = (t, rules) => openOwnRoom(t, browser, server, { plan: { rules } });

async function drawBox(page, material, from, to) {
  await select(page, material, 4);
  await press(page, "Rectangle");
  await drag(page, from, to);
}

const tankHasGreen = (page) =>
  page.getByRole("img", { name: "The test tank" }).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((value, i) => i % 4 === 1 && value > 200 && data[i - 1] < 40);
  });

test("only an old room fetches the retired passes, and it tries again if that fails", async (t) => {
  const fetches = {};
  for (const rules of ["latest", "classic"]) {
    const { page, name } = await openRoomUnder(t, rules);
    fetches[rules] = 0;
    await page.route("**/extra.wasm", (route) =>
      fetches[rules]++ === 0 ? route.abort() : route.continue(),
    );
    await page.reload();
    await until("the page is back", async () => (await stateOf(page))?.connected);
    await drawBox(page, "water", [20, 20], [60, 40]);
    await until("there is water", async () => (await count(page, "water")) > 0);
    await agreed(server, name, [page]);
  }
  assert.deepEqual(fetches, { latest: 0, classic: 2 });
});

test("a kinetic room has stirring, wind, the air view and speed", async (t) => {
  const { page, name } = await openRoomUnder(t, "kinetic");
  const changesTheWorld = async (tool, from, to) => {
    const { hash } = await agreed(server, name, [page]);
    await press(page, tool);
    await drag(page, from, to);
    await until(`${tool} has acted`, async () => (await server.room(name)).hash !== hash);
  };
  await drawBox(page, "water", [0, 90], [199, 119]);
  await until("there is water", async () => (await server.room(name)).counts.water > 0);
  await changesTheWorld("Stir", [60, 110], [90, 80]);
  await changesTheWorld("Wind", [40, 50], [110, 50]);

  await fromMenu(page, "Instruments and speed");
  await press(page, "Speed: 4×");
  await until("the room has the speed", async () => (await server.room(name)).speed === 4);
  await fromMenu(page, "Air view");
  await says(page, "0 atm");
  assert.equal((await server.room(name)).rules, "kinetic");
});

test("a kinetic room has the hand, signs and its own materials, and keeps them when it is moved", async (t) => {
  const { page, name } = await openRoomUnder(t, "kinetic");
  await says(page, "This room has an older version of the physics");

  await fromMenu(page, "Invent a material");
  await page.getByLabel("A new material’s name").fill("Jade");
  await page.getByLabel("Starts like").selectOption("wood");
  await press(page, "Add");
  for (const colour of ["Dark colour", "Light colour"])
    await page.getByLabel(colour).fill("#00f000");
  await until("the tank shows it", () => tankHasGreen(page));
  await press(page, "Save for everyone");
  await hasMaterial(page, "jade");

  await press(page, "Sign");
  await drag(page, [30, 60]);
  await page.getByLabel("Words").fill("Mind the jade");
  await press(page, "Put it up");
  await says(page, "Mind the jade");

  // From here on, only what is loose can fall.
  await fromMenu(page, "Wind and gravity");
  await page.getByLabel("Solids fall when they lose their support").click();
  await page.getByRole("checkbox", { checked: false }).waitFor();
  await press(page, "Close");
  await drawBox(page, "jade", [50, 80], [59, 89]);
  await press(page, "Loose");
  await drag(page, [90, 90], [109, 99]);
  await shows(page, 100, 118, "jade");
  await press(page, "Hand");
  await drag(page, [100, 115], [150, 60], async () => {
    await shows(page, 150, 60, "jade");
    await page.keyboard.press("Space");
    await until("the room is paused", async () => (await server.room(name)).paused);
  });
  assert.equal((await server.room(name)).rules, "kinetic");

  await fromMenu(page, "Use the newest physics");
  const { latest_rules } = await server.json("server");
  await until("the page steps the room under the newest rules", async () => {
    const { rules, hash } = await server.room(name);
    const state = await stateOf(page);
    return rules === latest_rules && state.feed === "stepped" && state.hash === hash;
  });
  assert.deepEqual([await count(page, "jade"), await cellAt(page, 150, 60)], [300, "jade"]);
  assert.match(await (await server.api(`rooms/${name}/pack`)).text(), /\[material\.jade\]/);
  await says(page, "Mind the jade");
  const signs = await server.json(`rooms/${name}/signs`);
  assert.deepEqual(
    signs.map(({ text }) => text),
    ["Mind the jade"],
  );

  await press(page, "Play");
  await shows(page, 150, 60, "empty");
  assert.deepEqual((await agreed(server, name, [page])).counts, { jade: 300 });
  assert.equal(await cellAt(page, 55, 85), "jade");
  await press(page, "Menu");
  await button(page, "Invent a material").waitFor();
  assert.equal(await button(page, "Use the newest physics").count(), 0);
});

test("a classic room says which tools it lacks, and offers no pack, climate or air", async (t) => {
  const { page, name } = await openRoomUnder(t, "classic");
  const lacking = { Stir: "Stirring", Wind: "Wind", Hand: "The hand", Sign: "A sign" };
  for (const [tool, what] of Object.entries(lacking)) {
    await press(page, tool);
    await drag(page, [60, 90], [90, 70]);
    await says(page, `${what} needs the newest physics, which`);
  }
  await fromMenu(page, "Air view");
  await says(page, "This room’s physics has no air.");
  await button(page, "Use the newest physics").waitFor();
  for (const label of ["Invent a material", "Wind and gravity"])
    assert.equal(await button(page, label).count(), 0);
  assert.equal((await server.room(name)).rules, "classic");
});
