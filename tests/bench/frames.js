// How often a page that pours water shows a new world, in rooms that are dear to step and to draw.

import { setTimeout as sleep } from "node:timers/promises";
import { connected, desktop, drag, launchChromium, moveTo, select } from "../support/browser.js";
import { runBots } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { isPuzzle } from "../support/running.js";
import { giveWay, slowPages } from "../support/slowing.js";
import { drainFloor } from "./crowd.js";
import { withEachBuild, withServer } from "./measures.js";

const seconds = Number(process.env.SANDLOT_BENCH_SECONDS ?? 10);
const settleSeconds = 6;
const roundTripMs = 80;
const usualSize = { width: 1024, height: 576 };
const largestSize = { width: 2048, height: 1152 };

const cases = {
  "a lake, slowed 4×": { lake: true, slowdown: 4 },
  "surf, slowed 4×": { plan: { starter: "surf" }, slowdown: 4 },
  "volcano, slowed 4×": { plan: { starter: "volcano" }, slowdown: 4 },
  "a town on fire, slowed 4×": { plan: { starter: "blaze" }, slowdown: 4 },
  "8 painters, slowed 4×": { painters: 8, slowdown: 4 },
  "64 painters": { painters: 64 },
  "a lake": { lake: true },
  "8 painters, slowed 8×": { painters: 8, slowdown: 8 },
  "volcano, slowed 8×": { plan: { starter: "volcano" }, slowdown: 8 },
  "the largest surf, slowed 4×": { plan: { starter: "surf", ...largestSize }, slowdown: 4 },
  "32 painters in the largest room, slowed 4×": { plan: largestSize, painters: 32, slowdown: 4 },
};

async function makeRoom(server, { plan, lake, painters, course }) {
  if (course)
    return (await server.json(`works/${course}/remix`, { method: "POST", body: {} })).name;
  const body = { ...usualSize, ...plan };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  const key = `.${owner_key}`;
  // A lesson begins paused.
  await server.json(`rooms/${name}/pace`, { method: "POST", key, body: { paused: false } });
  if (painters) await drainFloor(server, name, body);
  if (lake) {
    const scene = `w = water\n\n${`${"w".repeat(usualSize.width)}\n`.repeat(250)}`;
    await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key, body: scene });
  }
  return name;
}

/** Runs in the page. Counts the frames in which the room's world has moved on. */
async function countNewWorlds(ms) {
  let frames = 0;
  let last = sandlot.counters();
  for (const end = performance.now() + ms; performance.now() < end; ) {
    await new Promise(requestAnimationFrame);
    const now = sandlot.counters();
    if (now.framesDrawn !== last.framesDrawn && now.tick !== last.tick) frames++;
    last = now;
  }
  return { frames, feed: last.feed };
}

/** Jumps to and fro near the start, or in a puzzle draws once. Either starts the run. */
async function runAbout(page, course) {
  await page.getByText(/The clock starts when/).waitFor();
  if (isPuzzle(course)) return drag(page, [20, 20], [30, 20]);
  await page.waitForFunction(() => sandlot.character());
  await page.evaluate(() => {
    let turn = 0;
    const key = (type, code) => dispatchEvent(new KeyboardEvent(type, { code }));
    setInterval(() => {
      for (const code of ["KeyA", "KeyD", "KeyW"]) key("keyup", code);
      for (const code of [turn++ % 2 ? "KeyA" : "KeyD", "KeyW"]) key("keydown", code);
    }, 400);
  });
}

async function pourWater(server, { slowdown = 1, ...room }) {
  const name = await makeRoom(server, room);
  const [browser, proxy] = await Promise.all([
    launchChromium(),
    startProxy(server.port, roundTripMs),
  ]);
  let endSlowing;
  try {
    const page = await (await browser.newContext(desktop)).newPage();
    await page.goto(`${proxy.url}/r/${name}`);
    await connected(page);
    await select(page, "water", 6);
    await moveTo(page, room.course ? 20 : 500, room.course ? 20 : 100);
    giveWay(server.pid);
    if (slowdown > 1) endSlowing = await slowPages(browser, slowdown);
    const { painters } = room;
    const bots =
      painters &&
      runBots(
        `${server.url}/r/${name}`,
        { painters, seconds: settleSeconds + seconds + 1 },
        giveWay,
      );
    await (room.course ? runAbout(page, room.course) : page.mouse.down());
    await sleep(settleSeconds * 1000);

    const system = await browser.newBrowserCDPSession();
    const totals = async () => {
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      const cpuOf = (processes) => processes.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
      return {
        cpu: cpuOf(processInfo),
        pageCpu: cpuOf(processInfo.filter(({ type }) => type === "renderer")),
        bytes: proxy.bytesToClients,
      };
    };
    const from = await totals();
    const { frames, feed } = await page.evaluate(countNewWorlds, seconds * 1000);
    const to = await totals();
    await page.close();
    await bots;
    const eachSecond = (field) => (to[field] - from[field]) / seconds;
    return [
      `${Math.round(frames / seconds)} frames a second`,
      `${feed} at ${(eachSecond("bytes") / 1000).toFixed(1)} kB/s`,
      `${eachSecond("cpu").toFixed(2)} of a core, ${eachSecond("pageCpu").toFixed(2)} in the page`,
    ].join("; ");
  } finally {
    await endSlowing?.();
    await browser.close();
    proxy.stop();
  }
}

export async function benchScenes() {
  console.log("\nEvery starter with water poured on it, and every course, slowed 4×");
  const cases = {};
  await withServer([], async (server) => {
    for (const { id } of await server.json("works?shelf=starters"))
      cases[id] = { plan: { starter: id } };
    for (const { id } of await server.json("works?shelf=courses")) cases[id] = { course: id };
  });
  for (const [what, room] of Object.entries(cases)) {
    if (what.match(process.env.SANDLOT_BENCH_CASE ?? ""))
      await withEachBuild(what, (server) => pourWater(server, { ...room, slowdown: 4 }));
  }
}

export async function benchFrames() {
  console.log(`\nPouring water in Chromium at a round trip of ${roundTripMs} ms`);
  for (const [what, room] of Object.entries(cases)) {
    if (what.includes(process.env.SANDLOT_BENCH_CASE ?? ""))
      await withEachBuild(what, (server) => pourWater(server, room));
  }
}
