// Nothing lies over what a player needs to see or to press.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  agreed,
  button,
  count,
  doublePress,
  drag,
  layouts,
  openOwnRoom,
  openPage,
  outOfReach,
  press,
  select,
  shows,
  toScreen,
  touch,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const hasCells = (page, name) => until(`${name} shows`, () => count(page, name).catch(() => 0));
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((e) => e.getBoundingClientRect().toJSON()));

/** Publishes a small world with a floor of wall, and gives its link. */
async function publish(words) {
  const body = { width: 200, height: 120 };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  const key = `.${owner_key}`;
  const floor = `# = wall\n\n${"#".repeat(200)}\n`;
  await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key, body: floor });
  const { id } = await server.json(`rooms/${name}/publish`, { method: "POST", key, body: words });
  return `${server.url}/w/${id}`;
}

for (const [kind, device] of Object.entries(layouts)) {
  test(`${kind}: options and captions are in reach and off the floor, and a fallen crate can be grabbed`, async (t) => {
    const plan = { width: 320, height: 180 };
    const { page, name } = await openOwnRoom(t, browser, server, { device, plan });
    const frame = await page.locator(".frame").boundingBox();
    const lowerHalf = { ...frame, y: frame.y + frame.height / 2, height: frame.height / 2 };
    const check = async (what) => {
      await page.locator(".options").first().waitFor();
      await page.locator(".shield").waitFor({ state: "detached" });
      assert.deepEqual(await outOfReach(page.locator(".options button")), [], what);
      for (const box of await boxesOf(page, ".options"))
        assert.ok(!overlap(box, page.isTouch ? frame : lowerHalf), `the options of ${what}`);
      for (const box of await boxesOf(page, ".caption"))
        assert.ok(!overlap(box, lowerHalf), `the caption of ${what}`);
      assert.deepEqual(await page.locator(".frame").boundingBox(), frame);
    };

    await select(page, "fan-left", 1);
    await check("a fan");
    await press(page, "Rectangle");
    await check("a rectangle of fan");
    await select(page, "wood");
    await press(page, "Loose");
    await drag(page, [150, 150], [170, 165]);
    await shows(page, 160, 178, "wood");
    await agreed(server, name, [page]);
    await press(page, "Hand");
    await check("the hand");
    await drag(page, [160, 174], [160, 100], () => shows(page, 160, 100, "wood"));

    await press(page, "Select");
    await drag(page, [130, 60], [190, 179]);
    await check("a selection");
    await press(page, "Copy");
    await button(page, "Done").waitFor();
    await check("a clip");
  });

  test(`${kind}: a double press on a button that goes away reaches nothing beneath it`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device });
    await select(page, "wall", 0);
    await drag(page, [90, 60], [110, 60]);
    await press(page, "Select");
    await drag(page, [85, 55], [115, 65]);
    await page.evaluate(() => {
      window.pressed = [];
      const note = ({ target }) => pressed.push(target.closest("button, .frame")?.ariaLabel);
      addEventListener("pointerdown", note, true);
    });
    await doublePress(page, button(page, "Copy"));
    await doublePress(page, button(page, "Keep"));
    await doublePress(page, button(page, "Done"));
    await page.keyboard.press("+");
    await doublePress(page, button(page, "The whole world"));
    assert.deepEqual(
      await page.evaluate(() => pressed),
      ["Copy", "Keep", "Done", "The whole world"].flatMap((label) => [label, undefined]),
    );
    assert.ok((await agreed(server, name, [page])).counts.wall <= 42);
  });

  test(`${kind}: the hint keeps clear of starters, cells and signs`, async (t) => {
    const plan = { width: 320, height: 180 };
    const { page, name, key } = await openOwnRoom(t, browser, server, { device, plan });
    const hint = page.locator(".hint");
    const clearOf = (what, boxes) =>
      until(`the hint shows, clear of ${what}`, async () => {
        const [box] = await boxesOf(page, ".hint");
        return (await hint.isVisible()) && !(await boxes()).some((other) => overlap(box, other));
      });
    await page.locator(".starters").waitFor();
    await clearOf("the starters", () => boxesOf(page, ".starters"));

    const body = `# = wall\n\n${`${"#".repeat(320)}\n`.repeat(130)}`;
    await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key, body });
    // That puts away the notices, which would leave no sky.
    await page.reload();
    await hasCells(page, "wall");
    const ground = async () => {
      const [from, to] = [await toScreen(page, 0, 50), await toScreen(page, 319, 179)];
      return { ...from, width: to.x - from.x, height: to.y - from.y };
    };
    await clearOf("the ground", async () => [await ground()]);

    const sign = { x: 160, y: 42, text: "Read this first, before anything else" };
    await server.json(`rooms/${name}/signs`, { method: "POST", key, body: sign });
    await page.locator(".sign").waitFor();
    await clearOf("the sign", async () => [await ground(), ...(await boxesOf(page, ".sign"))]);
  });

  test(`${kind}: a work's longest title and maker can be read whole`, async (t) => {
    const words = {
      title: "Where the Mountain Wakes and Meets the Winter Sea",
      author: "Somebody With a Very Long Name",
    };
    const ready = (page) => hasCells(page, "wall");
    const page = await openPage(t, browser, await publish(words), { device, ready });
    const name = page.locator(".work-name");
    assert.equal(await name.textContent(), `${words.title} by ${words.author}`);
    const cut = await name.evaluate((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const { top, bottom, left, right } = element.getBoundingClientRect();
      return [...range.getClientRects()].some(
        (line) =>
          line.top < top - 1 ||
          line.bottom > bottom + 1 ||
          line.left < Math.max(left - 1, 0) ||
          line.right > Math.min(right + 1, innerWidth),
      );
    });
    assert.equal(cut, false);
  });

  test(`${kind}: strokes made before a work has become a room are all kept, each in its material`, async (t) => {
    const ready = (page) => hasCells(page, "wall");
    const page = await openPage(t, browser, await publish({ title: "Floor" }), { device, ready });
    const held = [];
    await page.route("**/remix", (route) => held.push(route));
    for (const [material, y] of [
      ["wood", 70],
      ["iron", 80],
    ]) {
      await select(page, material, 0);
      await drag(page, [80, y], [120, y]);
    }
    await select(page, "glass", 0);
    await drag(page, [80, 90], [120, 90], async () => {
      await (await until("the room is asked for", () => held[0])).continue();
      await shows(page, 100, 90, "glass");
    });
    const { counts } = await agreed(server, page.url().replace(/.*\//, ""), [page]);
    assert.deepEqual(counts, { wall: 200, wood: 41, iron: 41, glass: 41 });
  });

  test(`${kind}: an embedded work fits its column, and the page round it scrolls`, async (t) => {
    const ready = (page) => hasCells(page, "wall");
    const page = await openPage(t, browser, await publish({ title: "Floor" }), { device, ready });
    await press(page, "Share");
    const code = (await page.getByLabel("Embed code").inputValue()).replace(
      /src="https?:\/\/[^/]+/,
      `src="${server.url}`,
    );
    const html = `<!doctype html><meta name="viewport" content="width=device-width">
      <body style="margin:0"><main style="max-width:500px">${code}<p style="height:300vh"></main>`;
    const blog = createServer((_, response) => response.end(html)).unref();
    await new Promise((listening) => blog.listen(0, "127.0.0.1", listening));
    t.after(() => blog.close().closeAllConnections());
    await page.goto(`http://127.0.0.1:${blog.address().port}`);
    const embed = page.frames()[1];
    await hasCells(embed, "wall");
    const { width, height } = await page.locator("iframe").boundingBox();
    const column = Math.min(500, device.viewport.width);
    assert.deepEqual([width, Math.round(height)], [column, column * 0.6]);

    if (page.isTouch) {
      await touch(page, "touchStart", { x: 200, y: 200 });
      for (const y of [180, 160, 140]) await touch(page, "touchMove", { x: 200, y });
      // A finger that rests before it lifts starts no fling, which the next touch would only stop.
      await page.waitForTimeout(200);
      await touch(page, "touchEnd");
    } else {
      await page.mouse.move(200, 200);
      await page.mouse.wheel(0, 40);
    }
    await until("the page has scrolled", () => page.evaluate(() => scrollY > 10));

    await until("it is back at the top", () =>
      page.evaluate(() => scrollTo(0, 0) ?? scrollY === 0),
    );
    if (page.isTouch) {
      const fingers = (apart) => [-1, 1].map((side) => ({ x: 200 + side * apart, y: 120 }));
      await touch(page, "touchStart", ...fingers(20));
      for (const apart of [40, 60]) await touch(page, "touchMove", ...fingers(apart));
      await touch(page, "touchEnd");
    } else {
      await page.keyboard.down("Control");
      await page.mouse.wheel(0, -40);
    }
    await button(embed, "Minimap").waitFor();
  });
}
