// One room's heavy work, downloads and memory are not everyone's trouble.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { beginClass, crowdIn, peakMb, statusOf, teacher } from "../support/classroom.js";
import { PlainClient, sint } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";
import { rawSocket } from "../support/rogues.js";
import { startPostgres } from "../support/servers.js";

const key = "the-secret-of-the-owner";
const sanitized = Boolean(process.env.SANDLOT_SANITIZED);
const post = (body) => ({ key, method: "POST", body });
const residentMb = ({ pid }) =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]) / 1024;

async function host(t, ...args) {
  const server = await startServer({ args });
  t.after(async () => assert.equal(await server.stop(), 0));
  return server;
}

/** The ids of the server's threads that are doing background work. */
function inBackground({ pid }) {
  return readdirSync(`/proc/${pid}/task`).filter((thread) => {
    try {
      return getPriority(Number(thread)) >= Math.min(getPriority(pid) + 10, 19);
    } catch {
      return false;
    }
  });
}

/** A room whose journal takes a long time to play, and the moment at its end. */
async function slowHistory(server) {
  const side = sanitized ? 200 : 800;
  // Checkpoints are cut by their cost, and with momentum a slow machine would cut them too short.
  const name = await server.smallRoom({ width: side, height: side, rules: "classic" });
  const player = await PlainClient.join(server, name, { key });
  const id = (material) => player.materials.indexOf(material);
  await player.build("water", [0, 0], [side - 1, side / 2]);
  player.send(1, 0, 0, id("lava"), 64, 0, ...[0, side - 9, side, side - 9].map(sint));
  const long = await until("there is enough journal", async () => {
    player.send(4, 0);
    return (await server.json(`rooms/${name}/history`)).find(({ ticks }) => ticks > 60);
  });
  player.send(1, 0, 5, 1);
  await until("it has paused", () => player.paused);
  await player.leave();
  return [name, { checkpoint: long.id, ticks: long.ticks - 1 }];
}

test("a class forks one moment twice over, while lists and joins go on", async (t) => {
  const server = await host(t, "--linger-seconds", "0");
  const [name, moment] = await slowHistory(server);
  const seen = new Set();
  const watching = setInterval(() => {
    for (const thread of inBackground(server)) seen.add(thread);
  }, 2);
  t.after(() => clearInterval(watching));

  const hashes = new Set();
  for (let round = 0; round < 2; round++) {
    let left = 30;
    const forks = Array.from({ length: left }, () =>
      server.json(`rooms/${name}/fork`, post(moment)).finally(() => left--),
    );
    await until("the forks are under way", () => seen.size > 0);
    await server.json("rooms");
    assert.equal((await PlainClient.join(server, "commons")).closed, null);
    if (round === 0) assert.ok(left > 0, "the list and the join did not wait for the forks");
    const made = await Promise.all(forks);
    for (const fork of [made[0], made[29]]) hashes.add((await server.room(fork.name)).hash);
  }
  assert.equal(hashes.size, 1);
  assert.equal(seen.size, 1, "the moment was worked out once");
});

test("forks stop when their clients go, and do not hold up a stop", async (t) => {
  const server = await host(t);
  const [name, moment] = await slowHistory(server);
  const fork = (ticks) => {
    const body = JSON.stringify({ ...moment, ticks });
    return rawSocket(
      server,
      `POST /api/rooms/${name}/fork HTTP/1.1\r\nHost: x\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
  };
  const forks = (count) =>
    Promise.all(Array.from({ length: count }, (_, i) => fork(moment.ticks - i)));
  const sockets = await forks(40);
  await until("one is under way", () => inBackground(server).length > 0);
  for (const socket of sockets) socket.destroy();

  // A room's forks are made in order, so this one comes after all that were not given up.
  await server.json(`rooms/${name}/fork`, post({ ...moment, ticks: 0 }));
  const { rooms } = await server.json("admin/rooms", { key: `.${server.hostKey()}` });
  assert.ok(rooms.length < 10, `${rooms.length} rooms were made`);
  await forks(40);
  await until("one is under way again", () => inBackground(server).length > 0);
});

test("slow downloads of a replay hold little memory, on the room's node or through another", async (t) => {
  const postgres = await startPostgres();
  const store = ["--database", postgres.database()];
  const nodes = [await host(t, ...store), await host(t, ...store)];
  t.after(() => postgres.stop());
  const [owner, other] = nodes;
  const side = sanitized ? 300 : 1100;
  const player = await PlainClient.join(
    owner,
    await owner.smallRoom({ width: side, height: side }),
    { key: `.${owner.hostKey()}` },
  );
  const name = new URL(player.socket.url).pathname.slice(4);
  await player.build("stone", [0, 0], [side - 1, side - 1]);
  for (let i = 0; i < 16; i++) {
    await owner.json(`rooms/${name}/history`, {
      ...post({ label: `${i}` }),
      key: `.${owner.hostKey()}`,
    });
  }
  const download = async (node) =>
    Buffer.from(await (await node.api(`rooms/${name}/replay`)).arrayBuffer());
  const input = await download(owner);
  assert.deepEqual(await download(other), input);
  assert.equal(
    JSON.parse(sandlot(["replay", "-", "--json"], { input }).stdout).counts.stone,
    side * side,
  );
  const head = await other.api(`rooms/${name}/replay`, { method: "HEAD" });
  assert.deepEqual([head.status, await head.text()], [200, ""]);
  if (sanitized) return; // A sanitizer keeps what is freed.

  const before = nodes.map(residentMb);
  const stalled = [];
  for (let i = 0; i < 24; i++) {
    const socket = await rawSocket(
      nodes[i % 2],
      `GET /api/rooms/${name}/replay HTTP/1.1\r\nHost: x\r\n\r\n`,
    );
    stalled.push(socket.once("data", () => socket.pause()));
  }
  await until("all have begun", () =>
    stalled.every(({ heard }) => heard.startsWith("HTTP/1.1 200")),
  );
  const grown = nodes.reduce((sum, node, i) => sum + residentMb(node) - before[i], 0);
  const whole = (24 * input.length) / 2 ** 20;
  assert.ok(grown < whole / 3, `${grown} MB for ${whole} MB of replays`);
  for (const socket of stalled) socket.destroy();
});

test("past the limit on memory, an idle room makes way, or else the newcomer waits", {
  skip: sanitized,
}, async (t) => {
  const server = await host(t, "--max-memory-mb", "60");
  const players = [];
  await until("a room is refused", async () => {
    players.push(await PlainClient.join(server, `room-${players.length}`));
    return players.at(-1).closed;
  });
  assert.deepEqual(players.pop().closed, {
    code: 4002,
    reason: "this server has no space for another room",
  });
  assert.ok(players.length > 2 && residentMb(server) < 80);
  await players[0].build("wall", [0, 0]);
  for (const player of players.slice(1)) await player.leave();
  await until(
    "there is space again",
    async () => !(await PlainClient.join(server, "later")).closed,
  );
});

test("a class saves GIFs at once, and nothing that is played waits for them", async (t) => {
  const server = await host(t);
  const [name] = await slowHistory(server);
  const { lesson, rooms } = await beginClass(server, 2, { width: 100, height: 64 });
  let left = 30;
  // Each has a view of its own, so that none is shared.
  const gifs = Array.from({ length: left }, (_, i) =>
    statusOf(server.api(`rooms/${name}/clip.gif?seconds=1&width=64&left=${i}`)).finally(
      () => left--,
    ),
  );
  await until("they are under way", () => left < 30);
  const order = (what, body) => server.api(`${lesson}/${what}`, { ...post(body), key: teacher });
  const play = [
    server.api(`rooms/${rooms[0]}/thumbnail.png`),
    server.api(`rooms/${rooms[0]}/image.png`),
    order("pause", { paused: true }),
    order("reset"),
  ];
  assert.deepEqual(await Promise.all(play.map(statusOf)), [200, 200, 200, 200]);
  assert.ok(left > 0, "they did not wait for the GIFs");
  assert.deepEqual(new Set(await Promise.all(gifs)), new Set([200]));
});

test("a class's rooms, wall and download stay within the limit on memory", {
  skip: sanitized,
}, async (t) => {
  const limits = { "memory-mb": 200, "world-width": 1024, "world-height": 576 };
  const server = await host(
    t,
    ...Object.entries(limits).flatMap(([name, value]) => [`--max-${name}`, value]),
  );
  const { seated, statuses } = await crowdIn(
    server,
    await beginClass(server, 30, { width: 1024, height: 576 }),
  );
  assert.ok(seated >= 8, `${seated} got in`);
  assert.deepEqual(new Set(statuses), new Set([200]));
  assert.ok(peakMb(server) <= 200, `it held ${peakMb(server)} MB`);
});

test("a class's download is a ZIP file that others can read, without copies that are deleted", async (t) => {
  const server = await host(t, "--linger-seconds", "0");
  const { lesson, rooms } = await beginClass(server, 3, { width: 100, height: 64 });
  await server.json(`rooms/${rooms[1]}`, { key: teacher, method: "DELETE" });
  const zip = await server.api(`${lesson}/worlds.zip`, { key: teacher });
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "all.zip"), Buffer.from(await zip.arrayBuffer()));
  execFileSync("cmake", ["-E", "tar", "xf", "all.zip"], {
    cwd,
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  });
  const files = readdirSync(cwd).map((file) => file.normalize().replace(/^\d /, ""));
  assert.deepEqual(files.sort(), [
    "Zoë 0.png",
    "Zoë 0.sandlot",
    "Zoë 2.png",
    "Zoë 2.sandlot",
    "all.zip",
  ]);
  const world = readdirSync(cwd).find((file) => file.endsWith(".sandlot"));
  const { stdout } = sandlot(["sim", join(cwd, world), "--ticks", "0", "--format", "json"]);
  assert.equal(JSON.parse(stdout).counts.stone, 100 * 32);
});

test("a class uploads at once", async (t) => {
  const server = await host(t);
  const body = `# = wall\n\n${`${"#".repeat(200)}\n`.repeat(100)}`;
  const rooms = await Promise.all(Array.from({ length: 30 }, () => server.smallRoom()));
  const answers = await Promise.all(
    rooms.map((name) => server.api(`rooms/${name}/world.sandlot`, { key, method: "PUT", body })),
  );
  assert.deepEqual(new Set(answers.map(({ status }) => status)), new Set([204]));
});

test("an address that opens connections too fast is told, and others are not", async (t) => {
  const server = await host(
    t,
    "--max-new-connections-per-second",
    "1",
    "--max-connections-per-address",
    "5",
  );
  const ask = async (localAddress) => {
    const socket = await rawSocket(server, "GET /api/rooms HTTP/1.0\r\n\r\n", { localAddress });
    await until("it is answered", () => socket.destroyed);
    return socket.heard;
  };
  await until("it is refused", async () =>
    /^HTTP\S+ 429.*connections too fast/s.test(await ask("127.0.0.2")),
  );
  assert.match(await ask("127.0.0.3"), /^HTTP\S+ 200/);
});

test("a full server still passes its health checks, however many are being turned away", async (t) => {
  const server = await host(t, "--max-connections", "2");
  const players = [await PlainClient.join(server, "full"), await PlainClient.join(server, "full")];
  assert.equal((await server.api("rooms")).status, 503);
  const crowd = await Promise.all(Array.from({ length: 40 }, () => rawSocket(server)));
  const checks = ["healthz", "api/server"].map((path) => fetch(`${server.url}/${path}`));
  for (const socket of crowd.slice(0, 20)) socket.destroy();
  for (const check of checks) assert.equal((await check).status, 200);
  await players[0].build("wall", [0, 0]);
});
