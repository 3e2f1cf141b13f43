// One room's trouble with saving stays in that room, and there is always a way out of it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { canMount, damageRow, limitFiles, smallDisk, sqlite } from "../support/faults.js";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";
import { startPostgres } from "../support/servers.js";

const key = "the-secret-of-the-owner";
const enter = (server, room) => PlainClient.join(server, room, { key });
const keep = (server, room) =>
  server.api(`rooms/${room}/history`, { key, method: "POST", body: { label: "kept" } });
const remove = (server, room) => server.api(`rooms/${room}`, { key, method: "DELETE" });
const counts = async (server, room) => (await server.room(room)).counts;
const health = async (server) => {
  const response = await fetch(`${server.url}/healthz`);
  return `${response.status} ${await response.text()}`;
};

/** Its keyframes and its thumbnail are each several pages of the database. */
async function roomOfStone(server, room) {
  const player = await enter(server, room);
  await player.build("stone", [0, 0], [1023, 250]);
  assert.equal((await keep(server, room)).status, 201);
  return player;
}
const stone = 1024 * 251;

/** A stopped server's folder, in which the room "hurt" has stone and then wall. */
async function folderToDamage() {
  const server = await startServer();
  await (await roomOfStone(server, "hurt")).build("wall", [0, 500], [9, 509]);
  await (await enter(server, "other")).build("wood", [0, 0], [9, 9]);
  assert.equal(await server.stop(), 0);
  return server.data;
}

test("a damaged thumbnail stops no save, and its room can be deleted and made again", async () => {
  const data = await folderToDamage();
  damageRow(data, "thumbnails", "room = 'hurt'");
  let server = await startServer({ data });
  assert.equal((await server.api("rooms/hurt/thumbnail.png")).status, 200);
  for (const room of ["hurt", "other"]) {
    await (await enter(server, room)).build("iron", [20, 500]);
    assert.equal((await keep(server, room)).status, 201);
  }
  assert.equal(server.printed().match(/error room hurt: its thumbnail is damaged/g).length, 1);
  assert.match(await health(server), /^200 ok\nwarning: 1 room\(s\) have damage/);
  await server.stop("SIGKILL");

  server = await startServer({ data });
  assert.deepEqual(await counts(server, "hurt"), { stone, wall: 100, iron: 1 });
  assert.deepEqual(await counts(server, "other"), { wood: 100, iron: 1 });
  assert.equal((await remove(server, "hurt")).status, 204);
  await roomOfStone(server, "hurt");
  assert.equal(await server.stop(), 0);
});

test("a room with a damaged keyframe opens whole, is backed up, and leaves nothing to its heir", async () => {
  const data = await folderToDamage();
  damageRow(data, "keyframes", "room = 'hurt'");
  const [file, restored] = [join(scratchFolder(), "backup.db"), scratchFolder()];
  const backup = sandlot(["backup", file, "--data", data]);
  assert.equal(backup.status, 0);
  assert.match(backup.stderr, /^Damaged, .* `keyframes` for room hurt, checkpoint \d+\.\n$/);
  assert.equal(sqlite(file, "PRAGMA integrity_check"), "ok");
  assert.equal(sandlot(["restore", file, "--data", restored]).status, 0);

  for (const folder of [restored, data]) {
    const server = await startServer({ data: folder });
    assert.deepEqual(await counts(server, "hurt"), { stone, wall: 100 });
    assert.deepEqual(await counts(server, "other"), { wood: 100 });
    assert.match(server.printed(), /error room hurt: the snapshot of checkpoint \d+ is damaged/);
    assert.match(await health(server), /^200 ok\nwarning: 1 room\(s\) have damage/);
    assert.equal((await remove(server, "hurt")).status, 204);
    const heir = await enter(server, "hurt");
    for (const x of [0, 1, 2]) {
      await heir.build("iron", [x, 0]);
      await keep(server, "hurt");
    }
    await server.stop("SIGKILL");
  }
  const server = await startServer({ data });
  assert.deepEqual(await counts(server, "hurt"), { iron: 3 });
  await server.stop();
});

test("a room that cannot be saved is told and named, and the others do not notice", async () => {
  const data = await folderToDamage();
  sqlite(
    join(data, "sandlot.db"),
    `CREATE TRIGGER fault BEFORE INSERT ON pages WHEN new.room = 'hurt'
     BEGIN SELECT raise(ABORT, 'no such luck'); END`,
  );
  let server = await startServer({ data });
  const [hurt, other] = [await enter(server, "hurt"), await enter(server, "other")];
  await hurt.build("iron", [20, 500]);
  await until("it is told", () => hurt.trouble === "the server's database is damaged");
  await other.build("iron", [20, 500]);
  assert.equal((await keep(server, "hurt")).status, 202);
  assert.equal((await keep(server, "other")).status, 201);
  assert.match(server.printed(), /error cannot save room hurt,.*no such luck/);
  assert.match(await health(server), /^200 ok\nwarning: 1 room\(s\) are not being saved/);
  assert.equal((await remove(server, "hurt")).status, 204);
  assert.equal(await health(server), "200 ok\n");
  await server.stop("SIGKILL");
  server = await startServer({ data });
  assert.deepEqual(await counts(server, "other"), { wood: 100, iron: 1 });
  await server.stop();
});

test("a load is answered with 204 only once it is on disk", async () => {
  let server = await startServer();
  await roomOfStone(server, "loaded");
  const load = (body) => server.api("rooms/loaded/world.sandlot", { key, method: "PUT", body });
  limitFiles(server, 1);
  assert.equal((await load("w = wood\n\nw\n")).status, 202);
  limitFiles(server, "unlimited");
  await until("it saves again", async () => (await health(server)) === "200 ok\n");
  assert.equal((await load("w = wood\n\nwww\n")).status, 204);
  await server.stop("SIGKILL");
  server = await startServer({ data: server.data });
  assert.deepEqual(await counts(server, "loaded"), { wood: 3 });
  await server.stop();
});

const needsMount = { skip: !canMount && "this user cannot mount a file system" };

test(
  "on a full disk a server starts, and deleting a room lets it save again",
  needsMount,
  async () => {
    const disk = await smallDisk(48);
    let server = await startServer(disk.serverOptions);
    await roomOfStone(server, "large");
    for (let i = 0; i < 10; i++) await keep(server, "large");
    await roomOfStone(server, "light");
    assert.equal(await server.stop(), 0);

    disk.fill();
    server = await startServer(disk.serverOptions);
    const player = await enter(server, "light");
    await player.build("wall", [0, 500]);
    assert.equal((await keep(server, "light")).status, 202);
    assert.equal(await health(server), "503 not saving: the server's disk is full\n");
    assert.equal((await remove(server, "large")).status, 204);
    await until("it saves again", async () => (await health(server)) === "200 ok\n");
    await player.build("wall", [1, 500]);
    assert.equal((await keep(server, "light")).status, 201);
    await server.stop("SIGKILL");

    disk.fill();
    server = await startServer(disk.serverOptions);
    assert.deepEqual(await counts(server, "light"), { stone, wall: 2 });
    assert.equal((await server.api("rooms/large")).status, 404);
    await server.stop();
  },
);

test(
  "a disk that fills under a running server still lets a room be deleted",
  needsMount,
  async () => {
    const disk = await smallDisk(48);
    const server = await startServer(disk.serverOptions);
    await roomOfStone(server, "large");
    disk.fill();
    assert.equal((await remove(server, "large")).status, 204);
    disk.empty();
    await roomOfStone(server, "next");
    assert.equal(await server.stop(), 0);
  },
);

async function checkDiskLimit(args) {
  const server = await startServer({ args: [...args, "--max-disk-mb", "1"] });
  await roomOfStone(server, "large");
  let status = 201;
  for (let kept = 1; status === 201 && kept < 15; kept++)
    status = (await keep(server, "large")).status;
  assert.equal(status, 507);
  const make = () => server.api("rooms", { method: "POST", body: {} });
  assert.equal((await make()).status, 507);
  assert.equal((await remove(server, "large")).status, 204);
  assert.equal((await make()).status, 201);
  await server.stop();
}

test("at --max-disk-mb no checkpoint is named, until a room is deleted", () => checkDiskLimit([]));

test("PostgreSQL", async (t) => {
  const postgres = await startPostgres();
  t.after(() => postgres.stop());

  await t.test("its --max-disk-mb works in the same way", () =>
    checkDiskLimit(["--database", postgres.database()]),
  );

  await t.test("a backup outlasts the time-out for idle transactions", async () => {
    const url = postgres.database();
    const server = await startServer({ args: ["--database", url] });
    await roomOfStone(server, "safe");
    await server.stop();
    // The view fails unless the time-out is off in the transaction that reads it.
    postgres.sql(
      url,
      `ALTER TABLE thumbnails RENAME TO pictures;
       CREATE VIEW thumbnails AS SELECT * FROM pictures
       WHERE 1 / (current_setting('idle_in_transaction_session_timeout') = '0')::INT = 1;`,
    );
    const file = join(scratchFolder(), "backup.db");
    assert.equal(sandlot(["backup", file, "--database", url]).status, 0);
    assert.equal(sqlite(file, "SELECT room FROM thumbnails"), "safe");
  });

  await t.test("a node looks for a host that takes writes, at its start and later", async () => {
    const url = postgres.database();
    const name = url.split("/").pop();
    const readOnly = (setting) =>
      postgres.sql(
        "postgres",
        `ALTER DATABASE ${name} SET default_transaction_read_only = ${setting};`,
      );
    assert.equal(sandlot(["admin-link", "--database", url]).status, 0);
    readOnly("on");
    const refused = sandlot(["serve", "--listen", "127.0.0.1", "--port", "0", "--database", url]);
    assert.match(refused.stderr, /^sandlot: cannot open the database: .*session is read-only/);
    readOnly("off");

    // The first connection to save a page turns read-only, and only a new one can write again.
    postgres.sql(
      url,
      `CREATE SEQUENCE saves;
       CREATE FUNCTION demote() RETURNS TRIGGER LANGUAGE plpgsql AS $$ BEGIN
         PERFORM set_config('default_transaction_read_only', (nextval('saves') = 1)::TEXT, false);
         RETURN NULL; END $$;
       CREATE TRIGGER demote AFTER INSERT ON pages EXECUTE FUNCTION demote();`,
    );
    const server = await startServer({ args: ["--database", url] });
    const player = await enter(server, "moved");
    await player.build("wall", [0, 0]);
    await keep(server, "moved");
    await until("it saves again", () =>
      /read-only[\s\S]*saving room moved again/.test(server.printed()),
    );
    assert.equal(await server.stop(), 0);
  });
});

test("a stroke is saved while a tick that takes seconds is running, and SIGTERM waits for no more", async () => {
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    let server = await startServer();
    const { name: room, owner_key } = await server.json("rooms", {
      method: "POST",
      body: { width: 2048, height: 1152 },
    });
    const owner = `${key}.${owner_key}`;
    // Every cell of these two changes in every tick.
    const pack = `[material.tick]\nlike = "stone"\n[material.tock]\nlike = "stone"\n${[
      ["tick", "tock"],
      ["tock", "tick"],
    ]
      .map(
        ([from, to]) =>
          `[[reaction]]\nactor = "${from}"\nwith = ["tick", "tock"]\ninto = "${to}"\n`,
      )
      .join("")}`;
    await server.json(`rooms/${room}/pack`, { method: "PUT", key: owner, body: pack });
    const player = await PlainClient.join(server, room, { key: owner });
    const journalled = () =>
      Number(sqlite(join(server.data, "sandlot.db"), "SELECT count(*) FROM pages"));
    await server.api(`rooms/${room}/history`, { key: owner });
    const before = journalled();

    player.box("tick", [0, 8], [2047, 1151]);
    await until("the tick's commands are on disk", () => journalled() > before);
    if (signal === "SIGTERM") {
      player.box("gold", [0, 0], [9, 0]);
      let read = false;
      player.socket
        .once("pong", () => {
          read = true;
        })
        .ping();
      await until("the server has read it", () => read);
    }
    const status = await server.stop(signal);
    if (signal === "SIGTERM") assert.equal(status, 0);

    server = await startServer({ data: server.data });
    const { tick = 0, tock = 0, gold = 0 } = await counts(server, room);
    assert.deepEqual([tick + tock, gold], [2048 * 1144, signal === "SIGTERM" ? 10 : 0]);
    await server.stop();
  }
});
