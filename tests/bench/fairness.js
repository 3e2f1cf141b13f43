// What heavy requests cost everyone else, and what a big room holds in memory.

import { setTimeout as sleep } from "node:timers/promises";
import { PlainClient } from "../support/plain_client.js";
import { until } from "../support/program.js";
import { residentKb, show, withServer } from "./measures.js";

const key = "the-secret-of-the-owner";
const post = (body) => ({ key, method: "POST", body });
const residentMb = (server) => Math.round(residentKb(server.pid) / 1024);

async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

async function forks(server) {
  const { name } = await server.json("rooms", post({ starter: "volcano" }));
  const player = await PlainClient.join(server, name, { key });
  await until("13 s have been played", () => player.tick > 13 * 60);
  await player.leave();
  const fork = () => server.api(`rooms/${name}/fork`, post({ checkpoint: 1, ticks: 13 * 60 - 1 }));
  let done = false;
  const all = timed(() => Promise.all(Array.from({ length: 30 }, fork))).finally(() => {
    done = true;
  });
  let worst = 0;
  while (!done) {
    await sleep(50);
    worst = Math.max(worst, await timed(() => server.json("rooms")));
  }
  show("30 forks of the volcano, 13 s in", `${((await all) / 1000).toFixed(1)} s`);
  show("  the longest wait for the list of rooms", `${Math.round(worst)} ms`);
}

async function bigRoom(server) {
  const before = residentMb(server);
  const { name } = await server.json("rooms", post({ width: 2048, height: 1152 }));
  const player = await PlainClient.join(server, name, { key });
  // Free pages go back to the system every five seconds.
  const atRest = () => sleep(6000).then(() => `${residentMb(server) - before} MB`);
  show("A big room at rest, empty", await atRest());
  for (const material of ["stone", "iron", "wood"]) {
    // Only a brush that replaces fills over a solid.
    const style = material === "stone" ? 0 : 2;
    player.send(1, 0, 7, 3, 0, player.materials.indexOf(material), 0, style, 0, 0, 0, 0);
    await until(`it is all ${material}`, () => player.count(material) === 2048 * 1152);
  }
  show("  and after three fills of the whole world", await atRest());
  const body = "\n".repeat(2 ** 24);
  const refusal = () => server.api(`rooms/${name}/world.sandlot`, { key, method: "PUT", body });
  show("Refusing a scene of 16 MiB of blank lines", `${Math.round(await timed(refusal))} ms`);
}

export async function benchFairness() {
  await withServer([], forks);
  await withServer([], bigRoom);
}
