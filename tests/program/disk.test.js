// The data folder when things go wrong, and the formats of earlier releases.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PlainClient, sint } from "../support/plain_client.js";
import {
  built,
  runBots,
  sandlot,
  scratchFolder,
  sourceRoot,
  startServer,
  until,
} from "../support/program.js";
import { startPostgres, unprivileged } from "../support/servers.js";
import { Tally } from "../support/tally.js";

const key = "the-secret-of-the-owner";
const sample = (name) => join(sourceRoot, "tests/samples", name);
const sql = (data, statement) =>
  execFileSync("sqlite3", [join(data, "sandlot.db"), statement], { encoding: "utf8" }).trim();
const serve = (data, options) =>
  sandlot(["serve", "--listen", "127.0.0.1", "--port", "0", "--data", data], options);
const health = async (server) => {
  const response = await fetch(`${server.url}/healthz`);
  return [response.status, await response.text()];
};

test("after kill -9 at any moment under load, every room opens whole", async (t) => {
  const rounds = Number(process.env.SANDLOT_KILL_ROUNDS ?? 4);
  const data = scratchFolder();
  const tallies = [new Tally("one", key), new Tally("two", key)];
  const post = (server, path, body) =>
    server.api(`rooms/${path}`, { key, method: "POST", body }).catch(() => {});
  let [killedAt, worstMs, seed] = [0, 0, 1];
  for (let round = 0; ; round++) {
    const server = await startServer({ data });
    for (const tally of tallies)
      worstMs = Math.max(worstMs, (await tally.join(server, killedAt)).ms);
    assert.doesNotMatch(server.printed(), / (error|warning) /);
    if (round === rounds) {
      for (const room of ["one", "busy"]) {
        const input = Buffer.from(await (await server.api(`rooms/${room}/replay`)).arrayBuffer());
        const { status, stdout, stderr } = sandlot(["replay", "-"], { input, timeout: 600_000 });
        assert.equal(status, 0, stdout + stderr);
      }
      await server.stop();
      break;
    }
    if (round % 2 === 1) {
      const body = `[material.slime]\nlike = "honey"\ndensity = ${900 + round}`;
      await server.json("rooms/busy/pack", { key, method: "PUT", body });
    }
    const keeper = await PlainClient.join(server, "busy", { key });
    if (round % 5 === 4) keeper.send(1, 0, 4);
    // So that its history has loose pieces and air in it too.
    keeper.box("wood", [500, 0], [520, 10]);
    keeper.send(1, 0, 19, 2, sint(510), sint(5));
    keeper.send(1, 0, 17, 20, ...[400, 100, 420, 100].map(sint));
    const bots = runBots(`${server.url}/r/busy`, { players: 4, seconds: 5 }).catch(() => {});
    const laid = tallies[0].seenAt.length;
    await until(
      "there is something to lose",
      () => tallies[0].seenAt.length > laid + 20 && keeper.count("sand") > 0,
    );
    if (round === 0)
      for (const room of ["one", "busy"])
        await until(
          "it is stored",
          async () => (await server.json(`rooms/${room}/history`)).length > 0,
        );
    // The moments are what is random here: of a checkpoint, and of the kill soon after it.
    seed = (seed * 48_271) % 2_147_483_647;
    await sleep(seed % 1200);
    void post(server, `${round % 2 ? "one" : "busy"}/history`, { label: "now" });
    if (round % 4 === 2) void post(server, "busy/publish", { title: "now" });
    await sleep(seed % 61);
    killedAt = Date.now();
    await server.stop("SIGKILL");
    await bots;
  }
  assert.equal(sql(data, "PRAGMA integrity_check"), "ok");
  // A sanitized server is too slow to keep to the second, and is run here for its other faults.
  assert.ok(
    worstMs <= 1000 || process.env.SANDLOT_SANITIZED,
    `a cell was lost that had been there for ${worstMs} ms`,
  );
  t.diagnostic(`${rounds} rounds; the oldest cell lost had been there for ${worstMs} ms`);
});

test("a full disk is logged, shown and retried, and nothing is lost", async () => {
  let server = await startServer();
  const player = await PlainClient.join(server, "full", { key });
  await player.build("wall", [0, 0], [9, 9]);
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", server.pid, `--fsize=${bytes}:`]);
  limitFiles(1);
  await player.build("wood", [20, 0], [29, 9]);
  await until("the player is told", () => player.trouble === "the server's disk is full");
  assert.deepEqual(await health(server), [503, "not saving: the server's disk is full\n"]);
  assert.equal(server.printed().match(/error cannot save/g).length, 1);
  await player.build("iron", [40, 0], [49, 9]);
  await server.json("rooms/full/settings", { key, method: "PATCH", body: { title: "Still here" } });

  limitFiles("unlimited");
  await until("the player is told again", () => player.trouble === "");
  assert.deepEqual(await health(server), [200, "ok\n"]);
  await server.stop("SIGKILL");
  server = await startServer({ data: server.data });
  const { counts, title } = await server.room("full");
  assert.deepEqual([counts, title], [{ wall: 100, wood: 100, iron: 100 }, "Still here"]);
  await server.stop();
});

test("the host is warned before the disk's limit, and at it no room is made", async (t) => {
  const server = await startServer({ args: ["--max-disk-mb", "2"] });
  t.after(() => server.stop());
  const player = await PlainClient.join(server, "big", { key });
  await player.build("stone", [0, 0], [1023, 250]);
  const keep = () =>
    server.json("rooms/big/history", { key, method: "POST", body: { label: "more" } });
  const diskBytes = () =>
    Number(
      sql(
        server.data,
        "SELECT (page_count - freelist_count) * 4096 FROM pragma_page_count, pragma_freelist_count",
      ),
    );
  while (diskBytes() < 0.8 * 2 ** 21) await keep();
  await until("it warns", async () =>
    /^ok\nwarning: the database is over 80%/.test((await health(server))[1]),
  );
  assert.match(server.printed(), /warning the database is over 80%/);
  while (diskBytes() < 2 ** 21) await keep();
  await until("it is full", async () => /has reached/.test((await health(server))[1]));
  assert.equal((await server.api("rooms", { method: "POST", body: {} })).status, 507);
  await player.build("wall", [0, 500]);
});

test("on PostgreSQL the disk's limit counts works, and any table that is added", async (t) => {
  const postgres = await startPostgres();
  const url = postgres.database();
  const server = await startServer({ args: ["--database", url, "--max-disk-mb", "2"] });
  t.after(() => server.stop());
  t.after(() => postgres.stop());
  const player = await PlainClient.join(server, "big", { key });
  await player.build("stone", [0, 0], [1023, 250]);
  const publish = () =>
    server.api("rooms/big/publish", { key, method: "POST", body: { title: "More" } });
  const works = [];
  await until("publishing is refused", async () => {
    const response = await publish();
    if (response.ok) works.push((await response.json()).id);
    else assert.equal(response.status, 507, await response.text());
    return !response.ok;
  });
  assert.ok(works.length > 0);

  for (const id of works) await server.json(`works/${id}`, { key, method: "DELETE" });
  const makeRoom = async () => (await server.api("rooms", { method: "POST", body: {} })).status;
  await until("there is space again", async () => (await makeRoom()) === 201);
  postgres.sql(url, "CREATE TABLE later AS SELECT md5(n::TEXT) FROM generate_series(1, 70000) n;");
  await until("it is full again", async () => (await makeRoom()) === 507);
  assert.match((await health(server))[1], /has reached/);
});

test("rooms expire only if the host says so", async () => {
  let server = await startServer();
  const { data } = server;
  for (const title of ["old", "new"]) await server.smallRoom({ title });
  await (await PlainClient.join(server, "commons")).build("wall", [0, 0]);
  await server.stop();
  sql(data, "UPDATE rooms SET visited_at = visited_at - 31 * 86400 WHERE room <> 'new'");
  const names = async () =>
    (await server.json("rooms"))
      .map((room) => room.name)
      .sort()
      .join();

  server = await startServer({ data });
  assert.deepEqual(
    [await names(), (await server.json("server")).expire_days],
    ["commons,new,old", null],
  );
  await server.stop();
  server = await startServer({ data, args: ["--expire-days", "30"] });
  await until("the old one has gone", async () => (await names()) === "commons,new");
  assert.deepEqual((await server.room("commons")).counts, { wall: 1 });
  await server.stop();
});

test("a folder that is in use or cannot be written stops start-up with one line", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  assert.match(
    serve(server.data).stderr,
    /^sandlot: another Sandlot has the data folder .*--data\n$/,
  );

  const folder = scratchFolder();
  copyFileSync(built("sandlot"), join(folder, "sandlot"));
  chmodSync(folder, 0o555);
  t.after(() => chmodSync(folder, 0o700));
  const { status, stderr } = serve(folder, { program: join(folder, "sandlot"), ...unprivileged });
  assert.equal(status, 1);
  assert.match(
    stderr,
    /^sandlot: cannot write in the data folder .*Permission denied; give it to user \d+.*\n$/,
  );
});

test("a newer Sandlot's database or replay is refused, and left as it was", () => {
  const data = scratchFolder();
  copyFileSync(sample("database-v1.db"), join(data, "sandlot.db"));
  sql(data, "UPDATE meta SET value = '99' WHERE name = 'version'");
  const before = readFileSync(join(data, "sandlot.db"));
  assert.match(serve(data).stderr, /it is in format 99, and needs a newer Sandlot\n$/);
  assert.deepEqual(readFileSync(join(data, "sandlot.db")), before);

  const input = readFileSync(sample("replay-v1.replay"));
  input[16] = 2;
  assert.match(
    sandlot(["replay", "-"], { input }).stderr,
    /in format 2, and needs a newer Sandlot/,
  );
});

// Both samples were written under other rules, by a server that was killed with wood in its journal.
test("a database in format 1 opens whole", async (t) => {
  const data = scratchFolder();
  copyFileSync(sample("database-v1.db"), join(data, "sandlot.db"));
  const server = await startServer({ data });
  t.after(() => server.stop());
  const owner = await PlainClient.join(server, "sample", { key });
  assert.deepEqual(
    [owner.role, (await server.json("rooms/sample", { key })).counts],
    ["owner", { sand: 200, wall: 300, wood: 50 }],
  );
  const settings = await server.json("rooms/sample/settings", { key });
  assert.deepEqual(
    [settings.title, settings.materials, settings.newcomers],
    ["Sample", ["sand", "wall", "wood"], false],
  );
  assert.ok(
    (await server.json("rooms/sample/history", { key })).some(
      (c) => c.label === "Sand on a wall" && c.kept,
    ),
  );
  const guest = (await server.json("rooms/sample/people", { key })).find(
    (person) => person.name === "Guest",
  );
  assert.deepEqual([guest.muted, guest.cells], [true, 200]);
  for (let i = 0; i < 2; i++) owner.send(1, 0, 9);
  await until(
    "the wood and the erasing are undone",
    () => owner.count("wood") === 0 && owner.count("wall") === 400,
  );
});

test("a replay in format 1 plays by keyframes, and says so", () => {
  const played = sandlot(["replay", sample("replay-v1.replay")]);
  assert.match(played.stdout, /under other rules.*by keyframes/);
  assert.deepEqual(
    JSON.parse(sandlot(["replay", sample("replay-v1.replay"), "--json"]).stdout).counts,
    { sand: 200, wall: 300 },
  );
});

test("no secret or address is in the data folder, and no key in the log", async () => {
  const server = await startServer({
    args: ["--log-level", "debug", "--trusted-proxy", "127.0.0.1"],
  });
  const headers = { "X-Forwarded-For": "203.0.113.77" };
  await (await PlainClient.join(server, "quiet", { key, headers })).build("wall", [0, 0]);
  const { links } = await server.json("rooms/quiet/settings", {
    key: `${key}.${server.hostKey()}`,
    headers,
  });
  await server.json("rooms/quiet/history"); // which waits until the room is saved
  await server.stop("SIGKILL");
  const stored = readdirSync(server.data)
    .map((file) => readFileSync(join(server.data, file), "latin1"))
    .join();
  assert.ok(
    stored.includes(links.draw) && !stored.includes(key) && !stored.includes("203.0.113.77"),
  );
  assert.match(server.printed(), /sandlot admin-link/);
  for (const secret of [key, server.hostKey(), ...Object.values(links)])
    assert.ok(!server.printed().includes(secret));

  const old = server.hostKey();
  assert.equal(sandlot(["admin-link", "--new", "--data", server.data]).status, 0);
  assert.notEqual(server.hostKey(), old);
});
