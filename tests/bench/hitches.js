// The longest that a page's own thread is held, so that the pointer and the chat must wait.

import { setTimeout as sleep } from "node:timers/promises";
import { connected, desktop, hasMaterial, launchChromium, press } from "../support/browser.js";
import { giveWay } from "../support/slowing.js";
import { withEachBuild } from "./measures.js";

const sizes = [
  { width: 1024, height: 576 },
  { width: 2048, height: 1152 },
];

/** Runs in the page. A timer that is due every millisecond is late by as long as the thread is held. */
function watchThread() {
  let last = performance.now();
  window.longestMs = 0;
  setInterval(() => {
    const now = performance.now();
    window.longestMs = Math.max(window.longestMs, now - last);
    last = now;
  }, 1);
  // Until its socket opens, the page has nothing to point at or to say.
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    if (!window.hasSent) window.longestMs = 0;
    window.hasSent = true;
    send.call(this, bytes);
  };
}

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

async function timeHitches(server, size) {
  const body = { ...size, starter: "volcano" };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  giveWay(server.pid);
  const browser = await launchChromium();
  try {
    const page = await (await browser.newContext(desktop)).newPage();
    await page.addInitScript(watchThread);
    const figures = [];
    const time = async (what, action) => {
      await page.evaluate(() => Object.assign(window, { longestMs: 0 }).longestMs);
      await action();
      await sleep(1500);
      figures.push(`${what} ${Math.round(await page.evaluate(() => window.longestMs))} ms`);
    };
    await time("joining", async () => {
      await page.goto(`${server.url}/r/${name}#key=${owner_key}`);
      await connected(page);
    });
    // The first press starts the browser's audio, which is no part of what is timed.
    await page.mouse.click(400, 20);
    await time("catching up", async () => {
      await setHidden(page, true);
      await sleep(1000);
      await setHidden(page, false);
    });
    await time("a change of pack", async () => {
      const pack = '[material.slime]\nlike = "water"\n';
      await server.json(`rooms/${name}/pack`, { method: "PUT", key: `.${owner_key}`, body: pack });
      await hasMaterial(page, "slime");
    });
    await time("History", async () => {
      await press(page, "History");
      await sleep(1000);
      await page.getByRole("slider").first().press("Home");
    });
    return figures.join(", ");
  } finally {
    await browser.close();
  }
}

export async function benchHitches() {
  console.log("\nThe longest that the page's thread is held, in the volcano");
  for (const size of sizes)
    await withEachBuild(`${size.width}×${size.height}`, (server) => timeHitches(server, size));
}
