// The databases of earlier releases reach today's version by every road, and search works in them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { sandlot, scratchFolder, startServer } from "../support/program.js";
import { releasedPath, secrets } from "../support/released.js";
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

/** The same tables and rows in PostgreSQL, as that release kept them there. */
function releasedPostgres(release) {
  const url = postgres.database();
  const dump = sqlite(releasedFolder(release), ".dump")
    .replace(/^PRAGMA.*\n/m, "")
    .replaceAll(" BLOB", " BYTEA")
    .replace(/X'([0-9a-f]*)'/g, "decode('$1', 'hex')");
  postgres.sql(url, dump);
  return ["--database", url];
}

function restored(file) {
  const data = scratchFolder();
  run("restore", file, "--data", data);
  return { data };
}

const roads = {
  "opened in SQLite": (release) => ({ data: releasedFolder(release) }),
  "opened in PostgreSQL": (release) => ({ args: releasedPostgres(release) }),
  restored: (release) => restored(join(releasedFolder(release), "sandlot.db")),
  "backed up from PostgreSQL": (release) => {
    const file = join(scratchFolder(), "backup.db");
    run("backup", file, ...releasedPostgres(release));
    return restored(file);
  },
  "copied to PostgreSQL": (release) => {
    const [data, args] = [releasedFolder(release), ["--database", postgres.database()]];
    run("copy", "--data", data, ...args);
    assert.equal(sqlite(data, "SELECT value FROM meta WHERE name = 'version'"), `${release}\n`);
    return { args };
  },
};

const search = async (server, route, text) =>
  (await server.json(`${route}search=${encodeURIComponent(text)}`, { key })).map((it) => it.title);

for (const release of [1, 2]) {
  for (const [road, travel] of Object.entries(roads)) {
    test(`version ${release}, ${road}: it is whole, searched and published from`, async (t) => {
      const server = await startServer(travel(release));
      t.after(() => server.stop());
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
    assert.deepEqual(await search(server, "works?shelf=starters&", "ＶＯＬＣＡＮＯ"), ["Volcano"]);
  });
}
