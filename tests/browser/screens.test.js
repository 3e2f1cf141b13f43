// The page fits each screen, and an empty room invites.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  connected,
  count,
  desktop,
  devices,
  drag,
  moveTo,
  openPage,
  outOfReach,
  phone,
  press,
  select,
  toScreen,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const sized = (width, height) => ({ viewport: { width, height } });
const screens = [
  sized(1280, 800),
  sized(1366, 625),
  sized(1024, 768),
  phone,
  devices["sideways phone"],
];

async function inView(page, x, y) {
  const [at, frame] = [await toScreen(page, x, y), await page.locator(".frame").boundingBox()];
  return (
    at.x > frame.x &&
    at.x < frame.x + frame.width &&
    at.y > frame.y &&
    at.y < frame.y + frame.height
  );
}

for (const device of screens) {
  const { width, height } = device.viewport;
  test(`${width}×${height}: tools and materials are in reach, and no description is cut off`, async (t) => {
    const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
      device,
    });
    const frame = await page.locator(".frame").boundingBox();
    if (device === phone) assert.ok(height - frame.y - frame.height < 0.17 * height);
    else assert.deepEqual(await outOfReach(page.locator(".rail button")), []);

    for (const shelf of await page.locator(".categories button").all()) {
      await shelf.click();
      if (!page.isTouch) assert.deepEqual(await outOfReach(page.locator(".swatch")), []);
      const cut = await page.locator(".swatch").evaluateAll(async (swatches) => {
        const found = [];
        for (const swatch of swatches) {
          swatch.click();
          const about = () => document.querySelector(".about");
          while (about()?.firstChild.textContent !== swatch.textContent)
            await new Promise((r) => setTimeout(r));
          for (const { scrollWidth, clientWidth, scrollHeight, clientHeight } of [
            about(),
            swatch,
          ]) {
            if (scrollWidth > clientWidth || scrollHeight > clientHeight)
              found.push(swatch.textContent);
          }
        }
        return found;
      });
      assert.deepEqual(cut, []);
    }

    await select(page, "wall");
    await drag(page, [100, 50]);
    await press(page, "Select");
    await drag(page, [90, 40], [110, 60]);
    await press(page, "Copy");
    await page.keyboard.press("+");
    await button(page, "Minimap").waitFor();
    await page.locator(".shield").waitFor({ state: "detached" });
    assert.deepEqual(await outOfReach(page.locator(".options button, .minimap button")), []);
    assert.deepEqual(await page.locator(".frame").boundingBox(), frame);
  });
}

test("a mouse reaches the end of a long row, and Recent keeps what was just used", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
    device: sized(700, 768),
  });
  await press(page, "More swatches");
  assert.deepEqual(await outOfReach(button(page, "Firework")), []);
  await press(page, "Firework");
  await select(page, "honey");
  await button(page, "Honey").waitFor();
  assert.deepEqual((await page.locator(".swatch").allTextContents()).slice(-2), [
    "Acid",
    "Firework",
  ]);
});

test("an empty room offers starters, which give way to a stroke, even one that begins on them", async (t) => {
  for (const device of [desktop, phone]) {
    const name = await server.smallRoom({ width: 1024, height: 576 });
    const page = await openPage(t, browser, `${server.url}/r/${name}`, { device });
    const card = button(page, "Start from the volcano");
    const { x, y } = await card.boundingBox();
    const [origin, next] = [await toScreen(page, 0, 0), await toScreen(page, 1, 0)];
    const cell = [x + 20 - origin.x, y + 20 - origin.y].map((d) =>
      Math.round(d / (next.x - origin.x)),
    );
    await select(page, "wall", 0);
    await drag(page, cell, [cell[0], cell[1] - 30]);
    await card.waitFor({ state: "detached" });
    await until("the stroke is drawn", async () => (await count(page, "wall")) >= 30);
    assert.deepEqual(Object.keys((await agreed(server, name, [page])).counts), ["wall"]);
  }
  const closed = await server.smallRoom({ controls: "owner" });
  const guest = await openPage(t, browser, `${server.url}/r/${closed}`);
  await guest.locator(".hint").waitFor();
  assert.equal(await guest.locator(".starters").count(), 0);
});

test("one tap fills commons with a starter, and a phone shows all of it", async (t) => {
  const page = await openPage(t, browser, server.url, { device: phone });
  assert.deepEqual((await server.room("commons")).counts, {});
  await press(page, "Start from the blaze");
  await until(
    "it is all in view",
    async () => (await inView(page, 100, 400)) && inView(page, 920, 400),
  );
  await page.locator(".starters").waitFor({ state: "detached" });
  await page.reload();
  await connected(page);
  await until(
    "it is in view again",
    async () => (await inView(page, 100, 400)) && inView(page, 512, 40),
  );
  assert.ok((await count(page, "glass")) > 1000);
});

test("a room made from a starter has the size that the form says", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`);
  await page.locator("h1 button").click();
  await press(page, "New room");
  await page.getByLabel("Name").fill("Little glass");
  await page.locator("select[name=size]").selectOption("Small");
  await press(page, "Hourglass");
  await press(page, "Make the room");
  await page.waitForURL(/little-glass/);
  const { width, height, counts } = await server.room("little-glass");
  assert.deepEqual([width, height, counts.glass > 500], [512, 288, true]);
});

test("friends and pings that are out of sight are pointed to from the edge", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/far`, { device: phone });
  const friend = await openPage(t, browser, `${server.url}/r/far`);
  const nameIsInView = async (selector, side) => {
    const { x, y, width } = await page.locator(`${selector} bdi`).boundingBox();
    assert.ok(x > 0 && x + width < 390 && y > (await page.locator(".frame").boundingBox()).y);
    assert.equal(x + width / 2 < 195 ? "left" : "right", side);
  };
  await moveTo(friend, 1000, 5);
  await nameIsInView(".other.away", "right");
  await press(friend, "Ping");
  await drag(friend, [20, 300]);
  await nameIsInView(".mark.away", "left");
  await moveTo(friend, 512, 300);
  await page.locator(".other:not(.away)").waitFor({ state: "attached" });
});
