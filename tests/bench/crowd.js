// What a crowd costs a page and a server. SANDLOT_BASELINE names another build, to take turns with.

import { setTimeout as sleep } from "node:timers/promises";
import { connected, desktop, launchChromium, moveTo, select } from "../support/browser.js";
import { PlainClient } from "../support/plain_client.js";
import { runBots, until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { cpuMs, withEachBuild } from "./measures.js";

const seconds = Number(process.env.SANDLOT_BENCH_SECONDS ?? 10);
const roundTripMs = 400;
const atShare = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];

/** A floor of void, so that a crowd's pouring never fills the room and comes to a stop. */
export async function drainFloor(server, room = "commons", { width = 1024, height = 576 } = {}) {
  const client = await PlainClient.join(server, room);
  client.stroke("void", 1, [0, height - 1], [width - 1, height - 1]);
  await until("the floor is laid", () => client.count("void") > 0);
  client.socket.close();
}

const onEachDrainedBuild = (what, measure) =>
  withEachBuild(what, (server) => drainFloor(server).then(() => measure(server)));

/** Runs in the page. Adds the time of its animation frames and messages to `window.scriptMs`. */
function timeScripts() {
  window.scriptMs = 0;
  const timed = (handler) => (argument) => {
    const began = performance.now();
    handler(argument);
    window.scriptMs += performance.now() - began;
  };
  window.nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => window.nextFrame(timed(draw));
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler && timed(handler));
    },
  });
}

/** Runs in the page. Gives what it did in each frame of so many milliseconds. */
async function watchFrames(ms) {
  const frames = [];
  await new Promise(window.nextFrame);
  for (let last = performance.now(), end = last + ms; last < end; ) {
    window.scriptMs = 0;
    await new Promise(window.nextFrame);
    const now = performance.now();
    frames.push({ ...sandlot.counters(), scriptMs: window.scriptMs, gapMs: now - last });
    last = now;
  }
  return frames;
}

async function pourAmong(server, painters, slowdown) {
  const [browser, proxy] = await Promise.all([
    launchChromium(),
    startProxy(server.port, roundTripMs),
  ]);
  try {
    const page = await (await browser.newContext(desktop)).newPage();
    await page.addInitScript(timeScripts);
    await page.goto(proxy.url);
    await connected(page);
    await select(page, "sand", 6);
    await moveTo(page, 500, 100);
    const devtools = await page.context().newCDPSession(page);
    if (slowdown > 1) await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    const settle = slowdown > 1 ? 6 : 3;
    const bots = painters > 0 && runBots(server.url, { painters, seconds: seconds + settle + 1 });
    await page.mouse.down();
    await sleep(settle * 1000);
    const frames = await page.evaluate(watchFrames, seconds * 1000);
    const { tick } = await server.room("commons");
    await page.close();
    await bots;
    const of = (field, share) =>
      atShare(
        frames.map((frame) => frame[field]),
        share,
      );
    const last = frames.at(-1);
    return [
      `a lead of ${of("leadTicks", 0.5)} ticks`,
      `scripts ${of("scriptMs", 0.5).toFixed(1)} ms a frame, ${of("scriptMs", 0.95).toFixed(1)} at the 95th percentile`,
      `${Math.round(frames.length / seconds)} frames a second, ${Math.round(of("gapMs", 0.95))} ms apart at the 95th`,
      `${tick - last.tick} ticks behind, on the ${last.feed} feed`,
    ].join("; ");
  } finally {
    await browser.close();
    proxy.stop();
  }
}

export async function benchPrediction() {
  console.log(`\nPouring sand in Chromium at a round trip of ${roundTripMs} ms`);
  for (const painters of [0, 8, 64]) {
    await onEachDrainedBuild(`${painters} other painters`, (server) =>
      pourAmong(server, painters, 1),
    );
  }
}

export async function benchThrottled() {
  console.log(`\nThe same among 8 painters, with Chromium's processor throttled`);
  for (const slowdown of [4, 6]) {
    await onEachDrainedBuild(`${slowdown} times slower`, (server) =>
      pourAmong(server, 8, slowdown),
    );
  }
}

export function benchCrowd() {
  console.log("\nA full room");
  return onEachDrainedBuild("512 players, 64 painting, 64 running", async (server) => {
    const status = async () => ({
      ...(await server.room("commons")),
      cpuMs: cpuMs(server.pid),
      ms: performance.now(),
    });
    const bots = runBots(server.url, {
      players: 512,
      painters: 64,
      characters: 64,
      seconds: seconds + 3,
    });
    await until("all have joined", async () => (await status()).players === 512);
    await sleep(2000);
    const from = await status();
    await sleep(seconds * 1000);
    const to = await status();
    const report = await bots;
    const grown = (field) => to[field] - from[field];
    return [
      `${((1000 * grown("tick")) / grown("ms")).toFixed(1)} ticks a second`,
      `${((100 * grown("ticks_late")) / grown("ticks_run")).toFixed(1)}% late`,
      `${(report.bytes_per_second_each / 1000).toFixed(1)} kB/s each`,
      `${report.mbit_per_second} Mbit/s in all`,
      `${Math.round((100 * grown("cpuMs")) / grown("ms"))}% of a core`,
      `strokes back in ${report.delay_ms.median} ms`,
    ].join("; ");
  });
}
