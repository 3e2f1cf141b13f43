// The camera, the pointer and the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  count,
  desktop,
  devices,
  drag,
  moveTo,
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

const scaleOf = async (page) => (await toScreen(page, 1, 0)).x - (await toScreen(page, 0, 0)).x;
const isNear = (a, b, pixels) => Math.hypot(a.x - b.x, a.y - b.y) < pixels;

test("the cell under the pointer is painted, and drawn there, at any pixel ratio and zoom", async (t) => {
  for (const deviceScaleFactor of [1, 1.25, 3]) {
    const device = { ...desktop, deviceScaleFactor };
    const page = await openPage(
      t,
      browser,
      `${server.url}/r/${await server.smallRoom({ width: 512, height: 288 })}`,
      { device },
    );
    await select(page, "wall", 0);
    for (let turns = 0; turns < 5; turns++) {
      const cell = [300 + turns * 2, 150 - turns];
      await drag(page, cell);
      await shows(page, ...cell, "wall");
      const at = await toScreen(page, ...cell);
      const box = await page.locator("canvas.world").boundingBox();
      const drawn = {
        x: box.x + ((cell[0] + 0.5) * box.width) / 512,
        y: box.y + ((cell[1] + 0.5) * box.height) / 288,
      };
      assert.ok(isNear(drawn, at, 0.1));

      const scale = await scaleOf(page);
      await page.mouse.wheel(0, -120 * deviceScaleFactor);
      await until("it has zoomed", async () => (await scaleOf(page)) > scale);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      assert.ok(isNear(await toScreen(page, ...cell), at, 8), "it zooms at the pointer");
    }
    assert.equal(await count(page, "wall"), 5);
  }
});

for (const [kind, device] of Object.entries(devices).slice(1)) {
  test(`${kind}: two fingers zoom and pan and leave no mark, and the minimap goes elsewhere`, async (t) => {
    const name = await server.smallRoom();
    const page = await openPage(t, browser, `${server.url}/r/${name}`, { device });
    const { x, y } = await toScreen(page, 100, 60);
    const scale = await scaleOf(page);
    const fingers = (apart, right = 0) => [
      { x: x - apart + right, y },
      { x: x + apart + right, y },
    ];
    await touch(page, "touchStart", ...fingers(30));
    await touch(page, "touchMove", ...fingers(90, 20));
    await until("it has zoomed", async () => (await scaleOf(page)) > scale * 2.9);
    assert.ok(Math.abs((await toScreen(page, 100, 60)).x - (x + 20)) < 8);
    await touch(page, "touchEnd", fingers(90, 20)[0]);
    await touch(page, "touchEnd");

    await button(page, "Minimap").tap({ position: { x: 4, y: 30 } });
    await until("the left edge is in view", async () => (await toScreen(page, 0, 60)).x > 0);
    await press(page, "The whole world");
    await until("all is in view", async () => Math.abs((await scaleOf(page)) - scale) < 1e-6);
    assert.deepEqual((await agreed(server, name, [page])).counts, {});
  });
}

test("an upright phone starts with the sky and the floor in view, and on where the others are", async (t) => {
  const inView = async (page, cell) => {
    const [{ x, y }, frame] = [
      await toScreen(page, ...cell),
      await page.locator(".frame").boundingBox(),
    ];
    return x > frame.x && x < frame.x + frame.width && y > frame.y && y < frame.y + frame.height;
  };
  const alone = await openPage(t, browser, `${server.url}/r/upright`, { device: phone });
  assert.ok(
    (await scaleOf(alone)) > 1.1 &&
      (await inView(alone, [512, 0])) &&
      (await inView(alone, [512, 575])),
  );
  await moveTo(await openPage(t, browser, `${server.url}/r/upright`), 950, 100);
  await alone.locator(".cursor.other").waitFor({ state: "attached" });
  assert.ok(
    await inView(
      await openPage(t, browser, `${server.url}/r/upright`, { device: phone }),
      [950, 100],
    ),
  );
});

test("the brush stops after a release outside the window, and after a cancelled touch", async (t) => {
  for (const device of [desktop, phone]) {
    const name = await server.smallRoom();
    const page = await openPage(t, browser, `${server.url}/r/${name}`, { device });
    await select(page, "sand", 1);
    const pours = () => until("it pours", async () => (await count(page, "sand")) > 20);
    if (page.isTouch) {
      await touch(page, "touchStart", await toScreen(page, 100, 100));
      await pours();
      await touch(page, "touchCancel");
    } else {
      await drag(page, [100, 100], undefined, () => pours().then(() => page.mouse.move(-50, 400)));
    }
    assert.ok((await agreed(server, name, [page])).asleep);
  }
});

test("shortcuts go by the character on any layout, and are silent while typing", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/keys`);
  const type = (init) =>
    page.evaluate(
      (i) => document.body.dispatchEvent(new KeyboardEvent("keydown", { ...i, bubbles: true })),
      init,
    );
  const isPressed = (name) =>
    page.getByRole("button", { name, exact: true, pressed: true }).waitFor();
  await type({ key: "q", code: "KeyA" });
  await isPressed("Square brush");
  await type({ key: "]", code: "Digit9", ctrlKey: true, altKey: true });
  await until("the brush grows", async () => (await page.getByRole("slider").inputValue()) === "7");
  await type({ key: "д", code: "KeyL" });
  await isPressed("Line");

  await page.keyboard.press("/");
  await page.keyboard.type("e b");
  await page.keyboard.press("Escape");
  await isPressed("Line");
  assert.ok(await button(page, "Pause").isVisible());
  await type({ key: "?", code: "KeyM", shiftKey: true });
  await page.getByRole("dialog", { name: "Shortcuts" }).waitFor();
});
