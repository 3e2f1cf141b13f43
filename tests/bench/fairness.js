// What heavy requests cost everyone else, and what a big room holds in memory.

import { setTimeout as sleep } from "node:timers/promises";
import { beginClass, crowdIn, peakMb, secretOf, statusOf, teacher } from "../support/classroom.js";
import { PlainClient } from "../support/plain_client.js";
import { until } from "../support/program.js";
import { residentKb, show, timed, withServer } from "./measures.js";

const key = "the-secret-of-the-owner";
const post = (body) => ({ key, method: "POST", body });
const residentMb = (server) => Math.round(residentKb(server.pid) / 1024);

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

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** Each pupil saves a GIF of their own copy of the volcano, which has run for six seconds. */
export async function gifs(server, pupils) {
  const asTeacher = (body) => ({ ...post(body), key: teacher });
  const { name } = await server.json("rooms", asTeacher({ starter: "volcano" }));
  const { id } = await server.json(`rooms/${name}/class`, asTeacher({ title: "Volcano" }));
  const rooms = [];
  for (let pupil = 0; pupil < pupils; pupil++) {
    const joining = { ...post({ name: `${pupil}` }), key: secretOf(pupil) };
    rooms.push((await server.json(`classes/${id}/join`, joining)).room);
  }
  await Promise.all(
    rooms.map(async (room, pupil) => {
      const player = await PlainClient.join(server, room, { key: secretOf(pupil) });
      while ((await server.room(room)).tick < 6 * 60) await sleep(250);
      await player.leave();
    }),
  );
  const statuses = [];
  const all = timed(() =>
    Promise.all(
      rooms.map(async (room) =>
        statuses.push(await statusOf(server.api(`rooms/${room}/clip.gif`))),
      ),
    ),
  );
  await sleep(500);
  const others = {
    "another room's thumbnail": () => server.api(`rooms/${name}/thumbnail.png`),
    "a remix": () => server.api(`works/${id}/remix`, asTeacher({})),
    "Pause all": () => server.api(`classes/${id}/pause`, asTeacher({ paused: true })),
    "Reset all": () => server.api(`classes/${id}/reset`, asTeacher({})),
  };
  const waits = await Promise.all(
    Object.entries(others).map(async ([what, ask]) => {
      let status = 0;
      const ms = await timed(async () => {
        status = await statusOf(ask());
      });
      return [`  ${what}`, status < 300 ? `${Math.round(ms)} ms` : `${status}`];
    }),
  );
  const took = seconds(await all);
  show(
    `${pupils} pupils save a GIF`,
    `${statuses.filter((s) => s === 200).length} made in ${took}`,
  );
  for (const wait of waits) show(...wait);
}

export async function bigClass(server) {
  const lesson = await beginClass(server, 30, { width: 2048, height: 1152 });
  const { seated, statuses } = await crowdIn(server, lesson);
  const refused = statuses.filter((status) => status !== 200).length;
  show("A class of 30 in big rooms, with 750 MB", `${peakMb(server)} MB at most`);
  show("  pupils in at once, and requests refused", `${seated} and ${refused}`);
}

export async function benchFairness() {
  for (const pupils of [12, 20, 30]) await withServer([], (server) => gifs(server, pupils));
  await withServer(["--max-memory-mb", "750"], bigClass);
  await withServer([], forks);
  await withServer([], bigRoom);
}
