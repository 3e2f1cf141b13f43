// What rooms and connections cost a host.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { PlainClient } from "../support/plain_client.js";
import { built, runBots, scratchFolder, startServer, until } from "../support/program.js";
import { median, metric, residentKb, show, withServer } from "./measures.js";

const generous = ["--max-new-rooms-per-hour", "2000", "--max-connections-per-address", "5000"];

async function startMs(data) {
  const began = performance.now();
  const child = spawn(built("sandlot"), [
    "serve",
    "--listen",
    "127.0.0.1",
    "--port",
    "0",
    "--data",
    data,
  ]);
  const url = String(await once(child.stdout, "data")).match(/http:\S+/)[0];
  await fetch(`${url}/healthz`);
  const ms = performance.now() - began;
  child.kill();
  await once(child, "exit");
  return ms;
}

async function starting() {
  const [none, full] = [scratchFolder(), await startServer({ args: generous })];
  for (let i = 0; i < 1000; i++) await full.smallRoom({ title: `room ${i}` });
  await full.stop();
  const times = [];
  for (let i = 0; i < 21; i++) times.push([await startMs(none), await startMs(full.data)]);
  const [empty, stored] = [0, 1].map((i) => median(times.map((pair) => pair[i])));
  show(
    "Start with 1,000 stored rooms, and with none",
    `${stored.toFixed(1)} ms and ${empty.toFixed(1)} ms: ${(stored / empty).toFixed(2)} times`,
  );
}

async function restingRooms(server) {
  const fill = async (name) => {
    const player = await PlainClient.join(server, name);
    await player.build("sand", [0, 288], [1023, 575]);
    await until("it rests", () => player.resting);
    await server.json(`rooms/${name}/history`, { method: "POST", body: { label: "full" } });
    await PlainClient.join(server, name);
  };
  await fill("warm-up");
  const before = residentKb(server.pid);
  for (let i = 0; i < 30; i++) await fill(`room-${i}`);
  show(
    "A half-full resting room, with two players",
    `${((residentKb(server.pid) - before) / 30 / 1024).toFixed(1)} MB`,
  );
}

async function idleConnections(server) {
  const rooms = [];
  for (let i = 0; i < 10; i++) rooms.push(await server.smallRoom({ width: 64, height: 64 }));
  const join = (each) =>
    Promise.all(
      rooms.map(async (room) => {
        for (let i = 0; i < each; i++) await PlainClient.join(server, room);
      }),
    );
  await join(2);
  const before = residentKb(server.pid);
  await join(100);
  show(
    `An idle player's connection, of ${await metric(server, "players")}`,
    `${((residentKb(server.pid) - before) / 1000).toFixed(1)} kB`,
  );
}

async function stopping() {
  const server = await startServer({ args: generous });
  const rooms = Array.from({ length: 127 }, (_, i) => `room-${i}`);
  const players = [];
  for (const room of rooms) players.push(await PlainClient.join(server, room));
  const bots = runBots(server.url, { seconds: 30 }).catch(() => {});
  await Promise.all(players.map((player) => player.build("stone", [0, 400], [1023, 575])));
  await sleep(100);
  const began = performance.now();
  const status = await server.stop();
  const seconds = (performance.now() - began) / 1000;
  await bots;
  const again = await startServer({ data: server.data });
  let whole = 0;
  for (const room of rooms) whole += (await again.room(room)).counts.stone === 1024 * 176 ? 1 : 0;
  await again.stop();
  show(
    "SIGTERM with 128 rooms just drawn in",
    `${seconds.toFixed(1)} s, status ${status}; ${whole} of 127 checked are whole`,
  );
}

export async function benchHosting() {
  await starting();
  await withServer(generous, restingRooms);
  await withServer(generous, idleConnections);
  await stopping();
}
