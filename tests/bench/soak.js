// 200 bots come, paint every material, run about and go in 20 rooms, among clients that misbehave.
// Half of the rooms have a pack, which changes, and each is published now and then.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { runBots, sandlot } from "../support/program.js";
import { rogues } from "../support/rogues.js";
import { median, metric, residentKb, show, withServer } from "./measures.js";

const minutes = Number(process.env.SANDLOT_SOAK_MINUTES ?? 30);
const slimeScene = `s = slime\n\n${`${"s".repeat(60)}\n`.repeat(30)}`;

async function run(server) {
  const materials = JSON.parse(sandlot(["materials", "--json"]).stdout).map(({ name }) => name);
  const key = `.${server.hostKey()}`;
  const rooms = [];
  for (let i = 0; i < 20; i++)
    rooms.push(
      await server.smallRoom(i < 2 ? { width: 1024, height: 576 } : { width: 320, height: 180 }),
    );
  const ends = Date.now() + minutes * 60_000;
  const sum = { turns: 0, joined: 0, dropped: 0, agreed: 0, disagreed: 0, rogues: 0, works: 0 };
  const samples = [];

  // In turns, since one address may have only a few heavy requests under way.
  let last = Promise.resolve();
  const ask = (method, path, body) => {
    last = last.then(() => server.json(path, { key, method, body }));
    return last;
  };
  const wipe = (room) => ask("PUT", `rooms/${room}/world.sandlot`, "# = wall\n\n#\n");
  const repack = (room, turn) =>
    ask(
      "PUT",
      `rooms/${room}/pack`,
      `[material.slime]\nlike = "${["water", "sand", "honey", "oil"][turn % 4]}"`,
    );
  const publish = async (room) => {
    const { id } = await ask("POST", `rooms/${room}/publish`, { title: room });
    const { name } = await ask("POST", `works/${id}/remix`, {});
    for (const path of [`rooms/${name}`, `works/${id}`]) await ask("DELETE", path);
    sum.works++;
  };
  const visit = async (room, index) => {
    for (let round = 1; Date.now() < ends; round++) {
      const turn = sum.turns++;
      if (index % 2 === 1 && round % 4 === 1) {
        await repack(room, turn);
        // Bots paint only what is built in.
        await ask("PUT", `rooms/${room}/world.sandlot`, slimeScene);
      }
      const options = {
        players: 10,
        painters: 2,
        characters: 3,
        seconds: 10 + (turn % 20),
        material: materials[turn % materials.length],
      };
      const report = await runBots(`${server.url}/r/${room}`, options).catch((error) => {
        if (!error.stdout) throw error;
        return JSON.parse(error.stdout);
      });
      for (const [field, more] of Object.entries({
        joined: report.joined,
        dropped: report.dropped,
        ...report.checksums,
      }))
        sum[field] += more;
      if (report.checksums.disagreed > 0 || report.dropped > 0)
        show(`Room ${index}, round ${round}, ${options.material}`, JSON.stringify(report));
      if (round % 4 === 2) await publish(room);
      if (round % 4 === 0) await wipe(room);
    }
  };
  const misbehave = async () => {
    while (Date.now() < ends) {
      const sockets = await Promise.all(
        Object.values(rogues).map((rogue) => rogue(server, rooms[sum.rogues++ % rooms.length])),
      );
      await sleep(55_000);
      for (const socket of sockets) socket.destroy();
    }
  };
  const watch = async () => {
    while (Date.now() < ends) {
      await sleep(5000);
      samples.push({ mb: residentKb(server.pid) / 1024, players: await metric(server, "players") });
    }
  };
  await Promise.all([...rooms.map(visit), misbehave(), watch()]);

  const sixths = Array.from({ length: 6 }, (_, i) =>
    samples.slice((i * samples.length) / 6, ((i + 1) * samples.length) / 6),
  );
  show(`Soak of ${minutes} minutes`, JSON.stringify(sum));
  show("Players at once, median", median(samples.map(({ players }) => players)));
  const resident = sixths.map((part) => median(part.map(({ mb }) => mb)));
  show("Resident MB, median of each sixth", resident.map((mb) => mb.toFixed(1)).join(", "));
  // A player's seat is kept for ten minutes, so that is how long the warm-up is.
  show("The last sixth against the third", (resident[5] / resident[2]).toFixed(2));
  show("Database MB", Math.round((await metric(server, "disk_bytes")) / 2 ** 20));
  assert.deepEqual([sum.disagreed, sum.dropped], [0, 0]);
  assert.doesNotMatch(server.printed(), / (warning|error) /);
}

// One address does here what many would.
export const soak = () =>
  withServer(["--max-works-per-hour", 10_000, "--max-new-rooms-per-hour", 10_000], run);
