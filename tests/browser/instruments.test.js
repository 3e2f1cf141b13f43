// Signs, instruments, areas, barred tools, and opening a save of The Powder Toy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dsvFormat } from "d3-dsv";
import {
  agreed,
  button,
  count,
  devices,
  drag,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  shows,
  stateOf,
} from "../support/browser.js";
import { colourOf } from "../support/pictures.js";
import { sourceRoot, startServer, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

async function downloadCsv(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as CSV"),
  ]);
  return readFileSync(await download.path(), "utf8").trim();
}

for (const kind of ["desktop", "upright phone"]) {
  const device = devices[kind];

  test(`${kind}: a sign is put up, moved and taken down, and a friend reads it as text`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device });
    const friend = await openPage(t, browser, `${server.url}/r/${name}`);
    const words = "<img src=x> שלום 🌋";
    await press(page, "Sign");
    await drag(page, [100, 60]);
    await page.getByLabel("Words").fill(words);
    await press(page, "Put it up");
    await says(friend, words);
    await page.locator(".shield").waitFor({ state: "detached" });
    await drag(page, [100, 60], [140, 90]);
    await until(
      "it has moved",
      async () => (await server.json(`rooms/${name}/signs`)).map(({ x }) => x).join() === "140",
    );
    await drag(page, [140, 90]);
    await press(page, "Take it down");
    await friend.getByText(words).waitFor({ state: "detached" });
    await press(page, "Put it back");
    await says(friend, words);
  });

  test(`${kind}: a thermometer and a count are graphed, downloaded, and run at four times the speed`, async (t) => {
    const { page, name, key } = await openOwnRoom(t, browser, server, { device });
    const body = `i = iron\nh = heater\n\n${`${"i".repeat(20)}\n`.repeat(9)}${"h".repeat(20)}\n`;
    await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key, body });
    await server.json(`rooms/${name}/signs`, {
      method: "POST",
      key,
      body: { x: 100, y: 112, kind: "thermometer", text: '=Bar, "top"' },
    });
    await says(page, "=Bar");
    await press(page, "Select");
    await drag(page, [90, 100], [99, 118]);
    await press(page, "Count");
    await press(page, "Speed: 4×");
    await until("the room has the speed", async () => (await server.room(name)).speed === 4);
    await page.getByRole("img", { name: "A graph of °C over time" }).waitFor();
    await page.getByLabel("Iron in area 1").check();
    await page.getByRole("img", { name: "A graph of cells over time" }).waitFor();
    await until(
      "it has run a while",
      async () => (await page.getByRole("timer").textContent()) > "0:02",
    );
    const [heading, ...rows] = (await downloadCsv(page)).split("\n");
    assert.equal(
      heading,
      `Time (s),"'=Bar, ""top"" (°C)",Iron (cells),Heater (cells),Iron in area 1 (cells)`,
    );
    const [first, last] = [rows[0], rows.at(-1)].map((row) => row.split(",").map(Number));
    assert.ok(last[0] >= 2 && last[1] > first[1] && last[4] === 90, rows.join(" "));
    await fromMenu(page, "Heat view");
    await page.getByLabel("Temperature, in degrees Celsius").waitFor();
  });

  test(`${kind}: an owner protects an area and bars a tool, and a guest is told`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device });
    const guest = await openPage(t, browser, `${server.url}/r/${name}`, { device });
    await press(guest, "Heat");
    await press(page, "Select");
    await drag(page, [80, 40], [120, 119]);
    await press(page, "Protect");
    await press(page, "Protect it");
    await fromMenu(page, "Room settings");
    await press(page, "Tools");
    await button(page.getByRole("dialog"), "Heat").click();
    await until("heat is barred", () => button(guest, "Heat").isDisabled());
    await select(guest, "wall", 1);
    await drag(guest, [100, 60]);
    await says(guest, "The owner has protected that area.");
    await drag(guest, [50, 60]);
    assert.equal(
      (await agreed(server, name, [guest])).counts.wall,
      (await server.json(`rooms/${name}/counts?right=80`)).wall,
    );
    await press(page, "Free it");
    await guest.getByText("Protected", { exact: true }).waitFor({ state: "detached" });
    await drag(guest, [100, 60]);
    await shows(page, 100, 60, "wall");
  });

  test(`${kind}: a stamp of The Powder Toy is dropped on the page, which says what was replaced`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    const drop = (bytes) =>
      page.evaluate(
        (sent) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(sent)], "pool.stm"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [...bytes],
      );
    const stamp = readFileSync(join(sourceRoot, "tests/samples/pool.stm"));
    await drop(stamp.subarray(0, 50));
    await says(page, "pool.stm was not opened: this save of The Powder Toy is damaged");
    await drop(stamp);
    await page.getByRole("row", { name: "TTAN Iron 10" }).waitFor();
    await says(page, "A pool");
    assert.equal(await count(page, "water"), 256);
  });
}

for (const [locale, separator, zero] of [
  ["en-GB", ",", "0.00"],
  ["de-DE", ";", "0,00"],
  ["de-CH", ";", "0.00"],
]) {
  test(`in ${locale} the CSV opens in columns, and has no formula however it is split`, async (t) => {
    const device = { ...devices.desktop, locale };
    const { page, name, key } = await openOwnRoom(t, browser, server, { device });
    await server.json(`rooms/${name}/pace`, { method: "POST", key, body: { paused: true } });
    for (const [i, text] of ["a;=1+1;b", 'c,"+1', "d; @e"].entries()) {
      const body = { x: 50 + 40 * i, y: 60, kind: "thermometer", text };
      await server.json(`rooms/${name}/signs`, { method: "POST", key, body });
      await says(page, text);
    }
    await fromMenu(page, "Instruments and speed");
    await page.getByLabel("d; @e").waitFor();
    const csv = await downloadCsv(page);
    assert.deepEqual(dsvFormat(separator).parseRows(csv).slice(0, 2), [
      ["Time (s)", "a;'=1+1;b (°C)", `c,"'+1 (°C)`, "d; '@e (°C)"],
      [zero, "20", "20", "20"],
    ]);
    for (const cell of csv.split(/[,;\n]/)) assert.doesNotMatch(cell, /^[\s"]*[=+@]/);
  });
}

test("on the cells feed, a gauge reads on screen and in the CSV, and the air view shows the air", async (t) => {
  const own = await startServer({ args: ["--feed", "cells"] });
  const { page, name, key } = await openOwnRoom(t, browser, own);
  t.after(() => own.stop());
  const call = (method, path, body) => own.json(`rooms/${name}/${path}`, { method, key, body });
  // A sealed vessel of air, with a heater for its floor.
  const row = (inside) => `${"#".repeat(8)}${inside.repeat(40)}${"#".repeat(8)}\n`;
  const vessel = row("#").repeat(8) + row(".").repeat(24) + row("h").repeat(8);
  await call("PUT", "world.sandlot", `# = wall\nh = heater\n\n${vessel}`);
  await call("POST", "signs", { x: 100, y: 106, kind: "gauge" });
  const reading = async () => (await call("GET", "signs"))[0].atmospheres;
  await until("the pressure has risen", async () => (await reading()) > 0.1);
  await call("POST", "pace", { paused: true });
  await agreed(own, name, [page]);
  const atmospheres = await reading();
  assert.equal((await stateOf(page)).feed, "cells");

  await says(page, `${atmospheres.toFixed(2)} atm`);
  await fromMenu(page, "Instruments and speed");
  await page.getByLabel(`${atmospheres.toFixed(2)} atm`).waitFor();
  const { columns, ...rows } = dsvFormat(",").parse(await downloadCsv(page));
  const gauge = columns.find((name) => name.endsWith("(atm)"));
  assert.equal(Number(Object.values(rows).at(-1)[gauge]), atmospheres);
  await fromMenu(page, "Air view");
  await until("the vessel is redder than the open air", async () => {
    const [[inside], [outside]] = [await colourOf(page, 90, 109), await colourOf(page, 10, 10)];
    return inside > outside + 15;
  });
});
