// Saved rooms and their history. Every test here runs on SQLite and on PostgreSQL.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { PlainClient, text } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";
import { startPostgres } from "../support/servers.js";

const key = "the-secret-of-the-owner";
const other = "the-secret-of-another";
let postgres;
before(async () => {
  postgres = await startPostgres();
});
after(() => postgres.stop());

const stores = {
  SQLite: () => [],
  PostgreSQL: () => ["--database", postgres.database()],
};

for (const [kind, newStore] of Object.entries(stores)) {
  describe(kind, () => {
    /** A server on a store of its own. `again` stops it and starts another on that. */
    async function host(t, more = []) {
      const store = newStore();
      const options = { data: scratchFolder(), args: [...store, "--lease-seconds", "2", ...more] };
      const server = await startServer(options);
      t.after(() => server.stop("SIGKILL"));
      server.storeArgs = ["--data", options.data, ...store];
      server.again = async (signal) => {
        const status = await server.stop(signal);
        Object.assign(server, await startServer(options));
        return status;
      };
      return server;
    }
    const listed = async (server) => (await server.json("rooms")).map((room) => room.name).sort();
    const loaded = async (server) =>
      Number(
        (await (await fetch(`${server.url}/metrics`)).text()).match(
          /^sandlot_rooms_loaded (\d+)/m,
        )[1],
      );

    test("SIGTERM loses nothing, not even what is still falling or waiting", async (t) => {
      const server = await host(t);
      const player = await PlainClient.join(server, "kept", { key });
      await player.build("sand", [100, 0], [199, 99]);
      const settings = await server.json("rooms/kept/settings", {
        key,
        method: "PATCH",
        body: { title: "Zoë's \"'; --", controls: "vote" },
      });
      // Stamped for the far future, so that it waits for a second.
      player.send(1, 0xff, 0xff, 0x7f, 7, 1, 0, player.materials.indexOf("wall"), 0, 0, 0, 0, 0, 0);
      player.send(4, 7);
      await until("the room has it", () => player.pong === 7);

      assert.equal(await server.again(), 0);
      assert.equal(player.closed.code, 1001);
      assert.deepEqual((await server.room("kept")).counts, { sand: 10_000, wall: 1 });
      assert.deepEqual(await server.json("rooms/kept/settings", { key }), settings);
    });

    test("chat outlasts unloading and a restart, until its speaker's work is removed", async (t) => {
      const server = await host(t, ["--linger-seconds", "0"]);
      const heard = async () => {
        const visitor = await PlainClient.join(server, "talk");
        await visitor.leave();
        return visitor.lines;
      };
      const owner = await PlainClient.join(server, "talk", { key });
      const vandal = await PlainClient.join(server, "talk", { key: other, name: "Vandal" });
      await vandal.build("wall", [0, 0], [1, 1]);
      owner.send(8, text("שלום '; -- 🦀"));
      await until("it is said", () => vandal.lines.length === 1);
      vandal.send(8, text("rude"));
      await until("it is said", () => owner.lines.length === 2);
      await Promise.all([owner.leave(), vandal.leave()]);
      await until("it is unloaded", async () => (await loaded(server)) === 0);
      assert.deepEqual(await heard(), owner.lines);
      await server.again();
      assert.deepEqual(await heard(), owner.lines);

      const people = await server.json("rooms/talk/people", { key });
      const { id } = people.find(({ name }) => name === "Vandal");
      await server.json(`rooms/talk/people/${id}/remove-work`, { key, method: "POST" });
      await server.again();
      assert.deepEqual(await heard(), [owner.lines[0]]);
    });

    test("rooms are found by their titles and their makers, and private ones by nobody else", async (t) => {
      const server = await host(t);
      const make = (title, visibility) =>
        server.json("rooms", {
          key,
          method: "POST",
          body: { title, visibility, width: 64, height: 64 },
        });
      const open = await make("100% Dunes", "listed");
      await make("1000 dunes", "listed");
      const closed = await make("100% dunes too", "invite-only");
      const names = (rooms) => rooms.map(({ name }) => name);
      assert.deepEqual(names(await server.json("rooms?search=0%25+dUNES")), [open.name]);

      const own = (secret, keys) =>
        server.json("browser/rooms", { key: secret, method: "POST", body: { keys } });
      assert.equal((await own(key, {})).filter(({ owner }) => owner).length, 3);
      assert.deepEqual(await own(other, { [closed.name]: open.owner_key, nowhere: "" }), []);
      assert.deepEqual(names(await own(other, { [closed.name]: closed.owner_key })), [closed.name]);
    });

    test("a room loads when visited and unloads when left, and one that was only visited is not stored", async (t) => {
      const server = await host(t, ["--linger-seconds", "0"]);
      const [drawer, visitor] = [
        await PlainClient.join(server, "drawn", { key }),
        await PlainClient.join(server, "seen"),
      ];
      await drawer.build("wall", [0, 0], [9, 9]);
      assert.deepEqual(await listed(server), ["commons", "drawn", "seen"]);
      await Promise.all([drawer.leave(), visitor.leave()]);
      await until(
        "both are unloaded",
        async () => (await loaded(server)) === 0 && (await listed(server)).length === 2,
      );

      assert.equal((await server.api("rooms/seen")).status, 404);
      assert.equal(
        (await server.api("rooms/drawn/thumbnail.png")).headers.get("content-type"),
        "image/png",
      );
      assert.equal(await loaded(server), 0);
      const back = await PlainClient.join(server, "drawn", { key });
      assert.deepEqual([back.count("wall"), back.role], [100, "owner"]);
      back.send(1, 0, 9);
      await until("its stroke is undone", () => back.count("wall") === 0);
    });

    test("whoever opens a new address keeps the room and its links without drawing", async (t) => {
      const server = await host(t, ["--linger-seconds", "0"]);
      const screen = await PlainClient.join(server, "ours", { key: `${other}.screen` });
      const first = await PlainClient.join(server, "ours", { key });
      assert.deepEqual([screen.role, first.role], ["drawer", "owner"]);
      const { links } = await server.json("rooms/ours/settings", { key });
      await Promise.all([first.leave(), screen.leave()]);
      await until("it is unloaded", async () => (await loaded(server)) === 0);
      await until("it has left the list", async () => (await listed(server)).length === 1);

      await server.again("SIGKILL");
      const friend = await PlainClient.join(server, "ours", { key: other });
      assert.equal(friend.role, "drawer");
      assert.deepEqual((await server.json("rooms/ours/settings", { key })).links, links);
      await friend.build("wall", [0, 0]);
      await server.again();
      assert.deepEqual(await listed(server), ["commons", "ours"]);
    });

    test("past its limit of rooms, the server unloads those that are idle and refuses the rest", async (t) => {
      const server = await host(t, ["--max-rooms", "3"]);
      const first = await PlainClient.join(server, "first");
      await first.build("wall", [5, 5]);
      await PlainClient.join(server, "second");
      assert.deepEqual((await PlainClient.join(server, "third")).closed, {
        code: 4002,
        reason: "this server has no space for another room",
      });
      await first.leave();
      const third = await until("there is space", async () => {
        const client = await PlainClient.join(server, "third");
        return !client.closed && client;
      });
      await third.leave();
      await until("the first is back", async () => (await server.api("rooms/first")).ok);
      assert.deepEqual((await server.room("first")).counts, { wall: 1 });
    });

    test("any moment can be forked or restored, and a restore can be taken back", async (t) => {
      const server = await host(t);
      const player = await PlainClient.join(server, "past", { key });
      const post = (path, body, as = key) =>
        server.json(`rooms/past/${path}`, { key: as, method: "POST", body });
      await player.build("wall", [0, 0], [9, 9]);
      const { id } = await post("history", { label: "A <b>wall</b>" });
      await player.build("wood", [20, 0], [29, 9]);
      player.send(1, 0, 4);
      await until("it is cleared", () => player.count("wall") === 0);

      const history = await server.json("rooms/past/history");
      assert.deepEqual(
        history.map((c) => [c.occasion, c.label]),
        [
          ["start", ""],
          ["named", "A <b>wall</b>"],
          ["before-clear", ""],
        ],
      );
      const fork = await post("fork", { checkpoint: id, ticks: history[1].ticks }, other);
      assert.deepEqual((await server.room(fork.name)).counts, { wall: 100, wood: 100 });
      assert.equal(
        (await server.json(`rooms/${fork.name}/settings`, { key: other })).visibility,
        "unlisted",
      );

      await post("restore", { checkpoint: id });
      await until(
        "the player sees it",
        () => player.count("wall") === 100 && player.count("wood") === 0,
      );
      const before = (await server.json("rooms/past/history")).find(
        (c) => c.occasion === "before-restore",
      );
      await post("restore", { checkpoint: before.id });
      await until("it is empty again", () => player.count("wall") === 0);
      await assert.rejects(
        post("restore", { checkpoint: 99 }),
        /404: that moment is no longer kept/,
      );
    });

    test("a replay plays to the room's checksum, and writes frames", async (t) => {
      const server = await host(t);
      const player = await PlainClient.join(server, "film", { key });
      await player.build("water", [100, 540], [139, 559]);
      await server.json("rooms/film/world.sandlot", {
        key,
        method: "PUT",
        body: "w = wood\n\nwww\n",
      });
      await until("it is loaded", () => player.count("wood") === 3);
      await player.build("sand", [300, 500], [319, 519]);
      await player.build("salt", [310, 450], [329, 469]);
      player.send(1, 0, 9);
      await until("the rest is at rest", () => player.resting && player.count("salt") === 0);

      const folder = scratchFolder();
      const file = Buffer.from(await (await server.api("rooms/film/replay")).arrayBuffer());
      const played = sandlot(["replay", "-", "--json", "--frames", folder, "--every", "30"], {
        input: file,
      });
      const report = JSON.parse(played.stdout);
      assert.deepEqual(
        [played.status, report.hash, report.same_rules],
        [0, (await server.room("film")).hash, true],
      );
      assert.ok(report.checksums.agreed > 0 && report.frames > 2);
      assert.equal(readdirSync(folder).length, report.frames);
      assert.match(
        sandlot(["replay", "-"], { input: file.subarray(0, -3) }).stderr,
        /damaged or cut short at byte \d+\n$/,
      );
    });

    test("a backup of a running server is restored whole", async (t) => {
      const server = await host(t);
      const player = await PlainClient.join(server, "safe", { key });
      await player.build("wall", [0, 0], [9, 9]);
      await server.json("rooms/safe/history", { key, method: "POST", body: { label: "kept" } });
      player.stroke("sand", 9, [100, 100], [900, 100]);
      const [file, data] = [join(scratchFolder(), "backup.db"), scratchFolder()];
      assert.equal(sandlot(["backup", file, ...server.storeArgs]).status, 0);
      assert.match(sandlot(["backup", file, ...server.storeArgs]).stderr, /is there already/);

      writeFileSync(join(data, "sandlot.db"), "a database that has gone bad");
      assert.match(
        sandlot(["restore", file, "--data", data]).stdout,
        /that was there is now .*sandlot.db.before-/,
      );
      const restored = await startServer({ data });
      t.after(() => restored.stop());
      assert.equal((await PlainClient.join(restored, "safe", { key })).role, "owner");
      assert.equal((await restored.room("safe")).counts.wall, 100);
      assert.equal((await restored.json("rooms/safe/history")).at(-1).label, "kept");
      assert.equal(restored.hostKey(), server.hostKey());
      assert.match(
        sandlot(["restore", file, "--data", data]).stderr,
        /another Sandlot has the data folder/,
      );
    });

    test("a ban and a deletion outlast kill -9", async (t) => {
      const server = await host(t);
      const owner = await PlainClient.join(server, "mine", { key });
      const vandal = await PlainClient.join(server, "mine", { key: other });
      await vandal.build("wall", [0, 0]);
      const { id } = (await server.json("rooms/mine/people", { key })).find(
        (person) => !person.you,
      );
      await server.json(`rooms/mine/people/${id}/ban`, { key, method: "POST" });
      const doomed = await PlainClient.join(server, "doomed", { key });
      await doomed.build("wall", [0, 0]);
      await server.json("rooms/doomed", { key, method: "DELETE" });
      assert.equal((await until("it is told", () => doomed.closed)).code, 4008);
      assert.equal(owner.closed, null);

      await server.again("SIGKILL");
      assert.equal(
        (await PlainClient.join(server, "mine", { key: other })).closed.reason,
        "you are banned from this room",
      );
      assert.equal((await server.api("rooms/doomed")).status, 404);
    });

    test("history stays within its budget", async (t) => {
      const server = await host(t, ["--max-history-mb", "1"]);
      const player = await PlainClient.join(server, "long", { key });
      await player.build("stone", [0, 0], [1023, 400]);
      const guest = await PlainClient.join(server, "long", { key: other });
      for (let i = 0; i < 12; i++) {
        await guest.build("wall", [i, 500]);
        await server.json("rooms/long/history", {
          key: other,
          method: "POST",
          body: { label: `${i}` },
        });
      }
      const history = await server.json("rooms/long/history");
      assert.ok(
        history.length < 10 && history[0].occasion === "start" && history.at(-1).label === "11",
      );
      const file = Buffer.from(await (await server.api("rooms/long/replay")).arrayBuffer());
      assert.ok(file.length < 2 ** 20);
      assert.equal(
        JSON.parse(sandlot(["replay", "-", "--json"], { input: file }).stdout).hash,
        (await server.room("long")).hash,
      );
    });
  });
}

test("a data folder is copied into PostgreSQL, once", async (t) => {
  const single = await startServer();
  const player = await PlainClient.join(single, "moved", { key });
  await player.build("wall", [0, 0], [9, 9]);
  const args = ["--database", postgres.database()];
  const copy = () => sandlot(["copy", "--data", single.data, ...args]);
  assert.match(copy().stderr, /another Sandlot has the data folder/);
  await single.stop();
  assert.match(copy().stdout, /^Copied 1 room/);
  assert.match(copy().stderr, /has rooms already/);

  const node = await startServer({ args });
  t.after(() => node.stop());
  const back = await PlainClient.join(node, "moved", { key });
  assert.deepEqual([back.hash, back.role], [player.hash, "owner"]);
});

test("a PostgreSQL that is a newer Sandlot's, or out of reach, gets one line without its password", () => {
  const url = postgres.database();
  assert.equal(sandlot(["admin-link", "--database", url]).status, 0);
  postgres.sql(url, "UPDATE meta SET value = '99' WHERE name = 'version';");
  const serve = (database) =>
    sandlot(["serve", "--listen", "127.0.0.1", "--port", "0", "--database", database]).stderr;
  assert.equal(
    serve(url),
    "sandlot: cannot open the database: it is in format 99, and needs a newer Sandlot\n",
  );
  for (const bad of [`${url.replace("@", ":hunter2@")}-missing`, "postgres://a:hunter2@[::1"]) {
    assert.match(serve(bad), /^sandlot: cannot open the database: .*\n$/);
    assert.doesNotMatch(serve(bad), /hunter2/);
  }
});
