// One player's page: the brush, the controls and the screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  cellAt,
  count,
  drag,
  draw,
  moveTo,
  openPage,
  phone,
  pour,
  press,
  select,
  shows,
  stateOf,
  toScreen,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { browser, server } from "../support/shared.js";

test("a stroke is on screen in the next frame and falls, before the server has heard of it", async (t) => {
  const proxy = await startProxy(server.port);
  const page = await openPage(t, browser, `${proxy.url}/r/predict`);
  t.after(() => proxy.stop());
  await select(page, "sand", 0);
  await moveTo(page, 500, 100);
  await page.evaluate(() => {
    window.nextFrame = new Promise((resolve) =>
      addEventListener("pointerdown", () =>
        requestAnimationFrame(() => {
          const { data } = document
            .querySelector("canvas")
            .getContext("2d")
            .getImageData(500, 100, 1, 60);
          resolve(data.some((value, i) => i % 4 === 0 && value > 150));
        }),
      ),
    );
  });

  proxy.hold();
  await page.mouse.down();
  await page.mouse.up();
  assert.ok(await page.evaluate(() => window.nextFrame));
  await until("it has fallen", async () => (await cellAt(page, 500, 100)) === "empty");
  assert.ok((await count(page, "sand")) > 0);
  assert.deepEqual((await server.room("predict")).counts, {});
  proxy.release();
  assert.ok((await agreed(server, "predict", [page])).counts.sand > 0);
});

test("a wall drawn in one flick holds water", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/flick`);
  await draw(page, "wall", 0, [300, 200], [511, 377], [700, 210]);
  await pour(page, "water", [511, 330], 900);
  await agreed(server, "flick", [page]);
  const scene = await (await fetch(`${server.url}/api/rooms/flick/scene.txt`)).text();
  const rows = scene.split("\n\n")[1].split("\n");
  assert.ok(rows[370].includes("w"));
  assert.ok(!rows.slice(378).join("").includes("w"));
});

test("the palette, brush size, eraser, pause, single step and clear work", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/controls`);
  const dab = async (x, y) => {
    await moveTo(page, x, y);
    await page.mouse.down();
    await page.mouse.up();
    return agreed(server, "controls", [page]);
  };

  await press(page, "Pause");
  await page.getByText("Paused, for everyone here").waitFor();
  await page.getByRole("slider", { name: "Brush size" }).fill("2");
  await dab(200, 100);
  await shows(page, 200, 98, "sand");
  assert.equal(await count(page, "sand"), 21);

  await press(page, "Single step");
  await shows(page, 200, 103, "sand");
  assert.equal(await cellAt(page, 200, 98), "empty");
  assert.equal(await cellAt(page, 200, 104), "empty");

  await press(page, "Eraser");
  await dab(200, 101);
  await shows(page, 200, 103, "empty");
  assert.equal(await count(page, "sand"), 0);

  await press(page, "Sand");
  await dab(200, 100);
  await press(page, "Play");
  await until("it has fallen", async () => !(await server.room("controls")).paused);
  assert.equal((await agreed(server, "controls", [page])).counts.sand, 21);
  await press(page, "Clear");
  await until("the room is empty", async () => !(await server.room("controls")).counts.sand);
});

test("a finger and a pen draw in the cell that they touch", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/touch`, { device: phone });
  const devtools = await page.context().newCDPSession(page);
  await select(page, "wall", 1);

  await drag(page, [450, 500], [570, 500]);

  for (const type of ["mousePressed", "mouseReleased"]) {
    const at = await toScreen(page, 512, 450);
    await devtools.send("Input.dispatchMouseEvent", {
      type,
      ...at,
      button: "left",
      clickCount: 1,
      pointerType: "pen",
    });
  }
  await until("the pen's mark shows", async () => (await cellAt(page, 512, 450)) === "wall");
  assert.equal((await agreed(server, "touch", [page])).counts.wall, 123 * 3 + 9);
  assert.equal(await cellAt(page, 510, 500), "wall");
});

test("the brush stops when the window loses focus", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/blur`);
  await moveTo(page, 500, 540);
  await page.mouse.down();
  await until("it pours", async () => (await count(page, "sand")) > 100);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.ok((await agreed(server, "blur", [page])).asleep);
});

test("when nothing moves, the server does not step and the page does not draw", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/rest`);
  await page.keyboard.press("i");
  await pour(page, "sand", [500, 500], 300);
  const before = await agreed(server, "rest", [page]);
  const ticksPass = (from) =>
    until("a second has passed", async () => (await server.room("rest")).tick > from + 60);
  await ticksPass(before.tick);

  const { framesDrawn } = await stateOf(page);
  await page.evaluate(() => {
    const request = requestAnimationFrame;
    window.framesRequested = 0;
    window.requestAnimationFrame = (callback) => {
      window.framesRequested++;
      return request(callback);
    };
  });
  await ticksPass(before.tick + 150);
  assert.ok(framesDrawn > 5);
  assert.equal((await stateOf(page)).framesDrawn, framesDrawn);
  assert.equal(await page.evaluate(() => window.framesRequested), 0);
  assert.equal(await page.locator(".stats dd").first().textContent(), String(framesDrawn));
  assert.equal((await server.room("rest")).ticks_run, before.ticks_run);
});
