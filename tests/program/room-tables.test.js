// A room's people and chat are rows of their own, which are written, salvaged and deleted with it.

import assert from "node:assert/strict";
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sqlite } from "../support/faults.js";
import { PlainClient, text } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";

const secretOf = (name) => `the-long-secret-of-${name}`;
const key = secretOf("Ann");
const listTables = ["people", "regulars", "removals", "chat_lines", "chat_removals"];

async function say(server, name, words) {
  const player = await PlainClient.join(server, "talk", { key: secretOf(name), name });
  player.send(8, text(words));
  await until("it is said", () => player.lines.includes(words));
  return player;
}

/** A stopped server's folder, whose room "talk" has rows in each of those tables. */
async function folderWithTalk() {
  const server = await startServer();
  for (const name of ["Ann", "Bob", "Cat"]) await say(server, name, `I am ${name}`);
  await (await say(server, "Dan", "rude")).build("wall", [0, 0], [1, 1]);
  const { id } = (await server.json("rooms/talk/people", { key })).find((it) => it.name === "Dan");
  await server.json(`rooms/talk/people/${id}/remove-work`, { key, method: "POST" });
  await server.json("rooms/talk/settings", { key, method: "PATCH", body: { newcomers: false } });
  assert.equal(await server.stop(), 0);
  const file = join(server.data, "sandlot.db");
  for (const table of listTables)
    assert.notEqual(sqlite(file, `SELECT * FROM ${table}`), "", table);
  return { data: server.data, file };
}

test("a line of chat writes only itself and its speaker, who becomes the last seen", async () => {
  const { data, file } = await folderWithTalk();
  const triggers = listTables.map(
    (table) =>
      `CREATE TRIGGER on_${table} AFTER INSERT ON ${table}
       BEGIN INSERT INTO written VALUES ('${table}'); END;`,
  );
  sqlite(file, `CREATE TABLE written (name TEXT); ${triggers.join("")}`);
  const server = await startServer({ data });
  await say(server, "Bob", "again");
  assert.equal(await server.stop(), 0);
  assert.equal(sqlite(file, "SELECT name FROM written ORDER BY name"), "chat_lines\npeople");
  assert.equal(sqlite(file, "SELECT name FROM people ORDER BY seen"), "Ann\nCat\nDan\nBob");
});

test("a backup has every row, and deleting the room leaves none", async () => {
  const { data, file } = await folderWithTalk();
  const backup = join(scratchFolder(), "backup.db");
  assert.equal(sandlot(["backup", backup, "--data", data]).status, 0);
  const rowsIn = (database) =>
    ["rooms", ...listTables].map((table) =>
      sqlite(database, `SELECT * FROM ${table} WHERE room = 'talk' ORDER BY 2`),
    );
  assert.deepEqual(rowsIn(backup), rowsIn(file));
  const server = await startServer({ data });
  assert.equal((await server.api("rooms/talk", { key, method: "DELETE" })).status, 204);
  await server.stop();
  assert.equal(rowsIn(file).join(""), "");
});

test("a room whose chat is damaged opens, is saved and can be deleted", async () => {
  const { data, file } = await folderWithTalk();
  sqlite(file, "PRAGMA wal_checkpoint(TRUNCATE)");
  const page = sqlite(file, "SELECT rootpage FROM sqlite_master WHERE name = 'chat_lines'");
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, Buffer.alloc(4096), 0, 4096, (page - 1) * 4096);
  closeSync(descriptor);

  const server = await startServer({ data });
  await (await say(server, "Bob", "again")).build("iron", [5, 5]);
  const kept = await server.api("rooms/talk/history", {
    key,
    method: "POST",
    body: { label: "x" },
  });
  assert.equal(kept.status, 201);
  assert.match(server.printed(), /room talk: a row of `chat_lines` is damaged/);
  assert.equal((await server.api("rooms/talk", { key, method: "DELETE" })).status, 204);
  await server.stop();
  assert.equal(sqlite(file, "SELECT count(*) FROM people"), "0");
});
