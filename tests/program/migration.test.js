// The databases of earlier releases reach today's version by every road, and search works in them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { damageRow } from "../support/faults.js";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer } from "../support/program.js";
import { asReleased, releasedJson, releasedPath, secrets } from "../support/released.js";
import { startPostgres } from "../support/servers.js";

const key = secrets.owner;
const post = (body) => ({ method: "POST", key, body });
const sqlite = (data, sql) =>
  execFileSync("sqlite3", [join(data, "sandlot.db"), sql], {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
let postgres;
before(async () => {
  postgres = await startPostgres();
});
after(() => postgres.stop());

function run(...args) {
  const { status, stderr } = sandlot(args);
  assert.equal(status, 0, stderr);
}

/** A data folder with a release's database, in which the room and any work have Russian titles. */
function releasedFolder(release) {
  const data = scratchFolder();
  copyFileSync(releasedPath("sandlot.db", release), join(data, "sandlot.db"));
  sqlite(data, "UPDATE rooms SET title = 'Большой ПЛЯЖ', listed = 1 WHERE room = 'beach'");
  if (release > 1) sqlite(data, "UPDATE works SET title = 'Большой ПЛЯЖ'");
  return data;
}

/** The same tables and rows in PostgreSQL, as their release kept them there. */
function inPostgres(data) {
  const url = postgres.database();
  const dump = sqlite(data, ".dump")
    .replace(/^PRAGMA.*\n/m, "")
    .replaceAll(" BLOB", " BYTEA")
    .replace(/X'([0-9a-f]*)'/g, "decode('$1', 'hex')");
  postgres.sql(url, dump);
  return ["--database", url];
}

/** The second release's other database, whose rooms have a removal and belong to a class. */
function yardFolder() {
  const data = scratchFolder();
  copyFileSync(releasedPath("removal/sandlot.db", 2), join(data, "sandlot.db"));
  return data;
}

function restored(file) {
  const data = scratchFolder();
  run("restore", file, "--data", data);
  return { data };
}

const versionOf = (data) => sqlite(data, "SELECT value FROM meta WHERE name = 'version'");

/** Each takes a data folder, and gives the options of a server that has its database. */
const roads = {
  "opened in SQLite": (data) => ({ data }),
  "opened in PostgreSQL": (data) => ({ args: inPostgres(data) }),
  restored: (data) => restored(join(data, "sandlot.db")),
  "backed up from PostgreSQL": (data) => {
    const file = join(scratchFolder(), "backup.db");
    run("backup", file, ...inPostgres(data));
    return restored(file);
  },
  "copied to PostgreSQL": (data) => {
    const [version, args] = [versionOf(data), ["--database", postgres.database()]];
    run("copy", "--data", data, ...args);
    assert.equal(versionOf(data), version);
    return { args };
  },
};

const search = async (server, route, text) =>
  (await server.json(`${route}search=${encodeURIComponent(text)}`, { key })).map((it) => it.title);

for (const release of [1, 2]) {
  for (const [road, travel] of Object.entries(roads)) {
    test(`version ${release}, ${road}: it is whole, searched and published from`, async (t) => {
      const data = releasedFolder(release);
      const old = JSON.parse(sqlite(data, "SELECT settings FROM rooms WHERE room = 'beach'"));
      const server = await startServer(travel(data));
      t.after(() => server.stop());
      const people = await server.json("rooms/beach/people", { key });
      assert.deepEqual(
        new Map(people.map((it) => [it.id, [it.name, it.banned, it.visits]])),
        new Map(old.people.map((it) => [it.player, [it.profile.name, it.banned, it.visits ?? []]])),
      );
      assert.deepEqual((await server.json("rooms/beach/settings", { key })).links, {
        owner: old.owner_key,
        draw: old.draw_key,
        watch: old.watch_key,
      });
      const made = await server.json("browser/rooms", post({ keys: {} }));
      assert.deepEqual(
        made.map(({ name }) => name),
        ["beach"],
      );
      assert.deepEqual(await search(server, "rooms?", "пляж"), ["Большой ПЛЯЖ"]);
      assert.equal((await search(server, "works?shelf=mine&", "пляж")).length, release > 1 ? 2 : 0);
      const replay = await (await server.api("rooms/beach/replay", { key })).arrayBuffer();
      assert.equal(sandlot(["replay", "-"], { input: Buffer.from(replay) }).status, 0);

      const { id } = await server.json("rooms/beach/publish", post({ title: "New" }));
      const [listed] = await server.json("rooms/beach/works", { key });
      assert.equal(listed.id, id);
    });
  }
}

const yard = releasedJson("removal/answers.json", 2);

async function checkYard(server) {
  for (const route of ["rooms/yard/people", "rooms/yard/settings"]) {
    const answer = yard.routes[route];
    assert.deepEqual(asReleased(await server.json(route, { key }), answer), answer, route);
  }
  assert.deepEqual((await PlainClient.join(server, "yard", { key })).lines, yard.chat);
}

for (const [road, travel] of Object.entries(roads)) {
  test(`${road}: a room keeps its chat and removal beside one whose settings are nonsense`, async (t) => {
    const data = yardFolder();
    const hurt = "yard-3mrhcqtmms7kb2";
    sqlite(data, `UPDATE rooms SET settings = substr(settings, 1, 99) WHERE room = '${hurt}'`);
    const server = await startServer(travel(data));
    t.after(() => server.stop());
    await checkYard(server);
    const host = { key: `.${server.hostKey()}` };
    assert.equal((await server.api(`rooms/${hurt}`, host)).status, 503);
    assert.equal((await server.api(`rooms/${hurt}`, { ...host, method: "DELETE" })).status, 204);
  });
}

test("a damaged page of one room's settings does not stop the migration of the others", async (t) => {
  const data = yardFolder();
  const hurt = "room = 'yard-3mrhcqtmms7kb2'";
  sqlite(data, `UPDATE rooms SET settings = settings || printf('%20000s', '') WHERE ${hurt}`);
  damageRow(data, "rooms", hurt);
  const server = await startServer({ data });
  t.after(() => server.stop());
  await checkYard(server);
  assert.match(server.printed(), /room yard-3mrhcqtmms7kb2: the row of its settings is damaged/);
  assert.equal((await server.api("rooms/yard-3mrhcqtmms7kb2", { key })).status, 503);
  const file = join(scratchFolder(), "backup.db");
  run("backup", file, "--data", data);
  assert.equal(sqlite(restored(file).data, "PRAGMA integrity_check"), "ok\n");
});

test("a database is not migrated under an old node that has a room open", () => {
  const args = inPostgres(yardFolder());
  postgres.sql(args[1], "CREATE TABLE leases AS SELECT now() + interval '1 hour' AS expires;");
  assert.match(sandlot(["admin-link", ...args]).stderr, /stop every old node first/);
  postgres.sql(args[1], "UPDATE leases SET expires = now();");
  run("admin-link", ...args);
  const asAnOldNodeSaves = "INSERT INTO rooms VALUES ('late', '', 1, 0, 0, 64, 64, '{}');";
  assert.throws(() => postgres.sql(args[1], asAnOldNodeSaves), /not-null/);
});

for (const kind of ["SQLite", "PostgreSQL"]) {
  test(`${kind}: search ignores case in any alphabet, and follows a change of title`, async (t) => {
    const args = kind === "SQLite" ? [] : ["--database", postgres.database()];
    const server = await startServer({ args });
    t.after(() => server.stop());
    const { name } = await server.json("rooms", post({ width: 64, height: 64 }));
    for (const [title, typed] of [
      ["Вулкан", "вУЛК"],
      ["ÉCOLE", "e\u0301co"],
      ["Große Düne", "GROSSE DÜ"],
      ["ΟΔΟΣ", "οδος"],
      ["İzmir kıyısı", "izmir KIYISI"],
      ["１００％", "0%"],
    ]) {
      await server.json(`rooms/${name}/settings`, { method: "PATCH", key, body: { title } });
      await server.json(`rooms/${name}/publish`, post({ title, listed: true }));
      assert.deepEqual(await search(server, "rooms?", typed), [title]);
      assert.deepEqual(await search(server, "works?", typed), [title]);
    }
    assert.deepEqual(await search(server, "rooms?", "вулк"), []);
    assert.deepEqual(await search(server, "works?shelf=starters&", "ＶＯＬＣＡＮＯ"), [
      "Volcano",
      "Island",
    ]);
  });
}
