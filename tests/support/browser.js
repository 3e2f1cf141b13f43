// Real browsers, and the gestures of a player.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { onPath, patienceMs, until } from "./program.js";

/**
 * With `webgl`, it has WebGL2, in software. The headless shell is the same engine without the
 * browser's windows, which would double what the tests cost.
 */
export function launchChromium({ webgl = false } = {}) {
  return chromium.launch({
    executablePath: onPath("chromium-headless-shell", "chromium", "chromium-browser"),
    args: webgl ? [] : ["--disable-gpu"],
  });
}

/** Firefox is driven by Puppeteer, whose pages take the same evaluate() and mouse calls. */
export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    defaultViewport: desktop.viewport,
  });
}

export const desktop = { viewport: { width: 1440, height: 900 } };
export const phone = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

export const devices = {
  desktop,
  "upright phone": phone,
  "sideways phone": { ...phone, viewport: { width: 844, height: 390 } },
};

/** A laptop, and a phone either way up. */
export const layouts = {
  laptop: { viewport: { width: 1280, height: 800 } },
  "upright phone": devices["upright phone"],
  "sideways phone": devices["sideways phone"],
};

export const stateOf = (page) => page.evaluate(() => window.sandlot?.state());
export const count = (page, name) => page.evaluate((n) => sandlot.count(n), name);
export const cellAt = (page, x, y) => page.evaluate((at) => sandlot.cellAt(...at), [x, y]);
export const toScreen = (page, x, y) => page.evaluate((at) => sandlot.toScreen(...at), [x, y]);
export const select = (page, ...brush) => page.evaluate((b) => sandlot.select(...b), brush);
/** What a gesture has drawn shows in the next frame. */
const nextFrame = (page) => page.evaluate(() => new Promise(requestAnimationFrame));
export const connected = (page) =>
  until("the page is connected", async () => (await stateOf(page).catch(() => null))?.connected);

/** A player of their own, with their own storage. Test `t` fails if their page throws. */
export async function openPage(
  t,
  browser,
  url,
  { device = desktop, before, ready = connected } = {},
) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  page.setDefaultTimeout(patienceMs);
  page.isTouch = device.hasTouch === true;
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (
      message.type() === "error" &&
      !/WebSocket connection|status of [45]\d\d|net::ERR_/.test(message.text())
    )
      errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await before?.(page);
  await page.goto(url);
  await ready(page);
  return page;
}

/** Takes a page to another room, and waits until it can be played in. */
export async function goToRoom(page, url) {
  await page.goto(url);
  await connected(page);
}

/** Waits until the page is back in a room whose pack has changed, and has the new material. */
export async function hasMaterial(page, name) {
  await until(`the page has ${name}`, () =>
    count(page, name).then(
      () => true,
      () => false,
    ),
  );
  await connected(page);
}

export async function moveTo(page, x, y) {
  const at = await toScreen(page, x, y);
  await page.mouse.move(at.x, at.y);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name)[page.isTouch ? "tap" : "click"]();
export const says = (page, words) => page.getByText(words).waitFor();

/** The labels of those of the elements that something else covers, or that are off the screen. */
export const outOfReach = (locator) =>
  locator.evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [0.15, 0.85].some(
          (part) =>
            !element.contains(document.elementFromPoint(x + part * width, y + part * height)),
        );
      })
      .map((element) => element.ariaLabel ?? element.textContent),
  );

/** Two presses on one spot in quick succession, whatever comes to lie there in between. */
export async function doublePress(page, target) {
  await target.hover();
  await until("it can be pressed", () => target.isEnabled());
  const { x, y, width, height } = await target.boundingBox();
  const at = [x + width / 2, y + height / 2];
  if (!page.isTouch) return page.mouse.dblclick(...at);
  await page.touchscreen.tap(...at);
  await page.touchscreen.tap(at[0] + 3, at[1] - 2);
}

/** Through the menu, which has them on every size of screen. */
export async function fromMenu(page, name) {
  await press(page, "Menu");
  await button(page.getByRole("dialog"), name)[page.isTouch ? "tap" : "click"]();
}

/** Opens a small new room as its owner, and gives the page, the room's name and its owner key. */
export async function openOwnRoom(t, browser, server, { plan, url = server.url, ...options } = {}) {
  const body = { width: 200, height: 120, ...plan };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  const page = await openPage(t, browser, `${url}/r/${name}#key=${owner_key}`, options);
  return { page, name, key: `.${owner_key}` };
}

export const shows = (page, x, y, name) =>
  until(`${name} is at ${x}, ${y}`, async () => (await cellAt(page, x, y)) === name);

const devtools = new WeakMap();

/** `points` are where the fingers are in the viewport. */
export async function touch(page, type, ...points) {
  if (!devtools.has(page)) devtools.set(page, await page.context().newCDPSession(page));
  const touchPoints = points.map((point, id) => ({ id, ...point }));
  await devtools.get(page).send("Input.dispatchTouchEvent", { type, touchPoints });
}

/** Presses on one cell and lets go on another, with a finger or the mouse. */
export async function drag(page, from, to = from, whileDown = () => {}) {
  if (page.isTouch) {
    await touch(page, "touchStart", await toScreen(page, ...from));
    if (to !== from) await touch(page, "touchMove", await toScreen(page, ...to));
    await whileDown();
    await touch(page, "touchEnd");
    return nextFrame(page);
  }
  await moveTo(page, ...from);
  await page.mouse.down();
  await moveTo(page, ...to);
  await whileDown();
  await page.mouse.up();
  await nextFrame(page);
}

/** One event for each point, as in a flick. */
export async function draw(page, name, radius, first, ...rest) {
  await select(page, name, radius);
  await moveTo(page, ...first);
  await page.mouse.down();
  for (const point of rest) await moveTo(page, ...point);
  await page.mouse.up();
}

/** Holds the brush still until the page shows `cells` more of the material. */
export async function pour(page, name, [x, y], cells) {
  const wanted = (await count(page, name)) + cells;
  await select(page, name, 6);
  await moveTo(page, x, y);
  await page.mouse.down();
  await until(
    `${cells} cells of ${name} are poured`,
    async () => (await count(page, name)) >= wanted,
  );
  await page.mouse.up();
}

/** Waits until the room rests and every page has its checksum and nothing pending. Returns its status. */
export async function agreed(server, name, pages) {
  // Until a page shows its last stroke, it agrees with a room that has not heard of that.
  await Promise.all(pages.map(nextFrame));
  return until(`every page has the checksum of ${name}`, async () => {
    const states = await Promise.all(pages.map(stateOf));
    const room = await server.room(name);
    if (!room.asleep || !states.every((s) => s.connected && s.hash === room.hash)) return false;
    const empty = room.width * room.height - Object.values(room.counts).reduce((a, b) => a + b, 0);
    const shown = await Promise.all(pages.map((page) => count(page, "empty")));
    return shown.every((cells) => cells === empty) && room;
  });
}

/** The settings of a room in which a step takes several milliseconds from the start. */
export const dearWorld = { width: 1280, height: 720, starter: "surf", rules: "kinetic" };
