// The things that people wait for, in a small world, a usual one and the largest.

import { connected, desktop, launchChromium, press } from "../support/browser.js";
import { PlainClient } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";
import { show, timed } from "./measures.js";

// The largest has ten times the area of the first.
const sizes = [
  { width: 648, height: 364 },
  { width: 1024, height: 576 },
  { width: 2048, height: 1152 },
];
const playedTicks = 10 * 60;
const pupils = 30;
const key = "the-secret-of-the-owner";

/** A volcano that has run for ten seconds, with a guest's stroke near its start. It is left paused. */
async function playedRoom(server, size) {
  const body = { ...size, starter: "volcano" };
  const { name, owner_key } = await server.json("rooms", { key, method: "POST", body });
  const guest = await PlainClient.join(server, name, {
    key: "the-secret-of-a-guest",
    name: "Guest",
  });
  await guest.build("wall", [10, 10], [60, 14]);
  await until("it has been played", () => guest.tick > playedTicks, 120_000);
  await server.json(`rooms/${name}/pace`, { key, method: "POST", body: { paused: true } });
  await guest.leave();
  return { name, owner_key };
}

async function timeWaits(server, browser, { name, owner_key }) {
  const time = async (what, action) => show(`  ${what}`, `${Math.round(await timed(action))} ms`);
  const post = (path, body = {}, as = key) => server.json(path, { key: as, method: "POST", body });
  const page = await (await browser.newContext(desktop)).newPage();
  const enter = async (room) => {
    await page.goto(`${server.url}/r/${room}`);
    await connected(page);
    await page.waitForFunction(() => sandlot.counters().framesDrawn > 0);
  };
  await time("A first load, of the empty commons", () => enter("commons"));
  await time("Opening a stored room", () => enter(`${name}#key=${owner_key}`));
  await page.goto("about:blank");
  await time("A join", () => enter(name));
  await time("History, back to its start", async () => {
    await press(page, "History");
    const drawn = await page.evaluate(() => sandlot.counters().framesDrawn);
    await page.getByRole("slider").first().press("Home");
    await page.waitForFunction((last) => sandlot.counters().framesDrawn > last, drawn);
  });
  await page.close();

  await time("A fork, 9 s in", () => post(`rooms/${name}/fork`, { checkpoint: 1, ticks: 9 * 60 }));
  await time("Publishing", () => post(`rooms/${name}/publish`, { title: "Volcano" }));
  await time("A GIF of 6 s", async () =>
    (await server.api(`rooms/${name}/clip.gif`)).arrayBuffer(),
  );
  await time(`A class of ${pupils}`, async () => {
    const { id } = await post(`rooms/${name}/class`, { title: "Volcano" });
    const join = (_, pupil) =>
      post(`classes/${id}/join`, { name: `${pupil}` }, `the-secret-of-pupil-${pupil}`);
    await Promise.all(Array.from({ length: pupils }, join));
  });
  const people = await server.json(`rooms/${name}/people`, { key });
  const { id } = people.find((person) => person.name === "Guest");
  await time("A removal", async () => {
    while (!(await post(`rooms/${name}/removals/${id}/preview`)).ready);
    await post(`rooms/${name}/removals/${id}/apply`);
  });
}

export async function benchWaits() {
  const browser = await launchChromium();
  try {
    for (const size of sizes) {
      console.log(`\nWaits in a volcano of ${size.width}×${size.height}`);
      const first = await startServer();
      const room = await playedRoom(first, size).finally(() => first.stop());
      const server = await startServer({ data: first.data });
      await timeWaits(server, browser, room).finally(() => server.stop());
    }
  } finally {
    await browser.close();
  }
}
