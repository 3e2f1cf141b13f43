// The databases of the releases after the first open whole. Each has a room with a pack, air,
// pieces, signs, an area and chat, which was published, and given to a class of one. The second
// release's began under the classic rules. The third's has joints and a character, and beside it a
// course. answers.json has what the release said of each route.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, until } from "../support/program.js";
import {
  asReleased,
  releasedJson,
  releasedPath,
  secrets,
  serveReleasedDatabase,
} from "../support/released.js";

const asOwner = { key: secrets.owner };
const post = (key, body) => ({ method: "POST", key, body });
const bytesOf = async (response) => Buffer.from(await (await response).arrayBuffer());

for (const [release, routeCount] of [
  [2, 8],
  [3, 12],
]) {
  const {
    routes,
    forks,
    work,
    lesson,
    pupils_room: pupilsRoom,
  } = releasedJson("answers.json", release);

  test(`release ${release}: the room, its signs, areas and pack, the work and the class are as they were`, async (t) => {
    const server = await serveReleasedDatabase(t, { release });
    assert.equal(Object.keys(routes).length, routeCount);
    for (const [route, answer] of Object.entries(routes))
      assert.deepEqual(asReleased(await server.json(route, asOwner), answer), answer, route);
    for (const [route, file] of [
      ["pack", "pack.toml"],
      ["replay", "room.replay"],
    ]) {
      const bytes = await bytesOf(server.api(`rooms/beach/${route}`, asOwner));
      assert.deepEqual(bytes, readFileSync(releasedPath(file, release)));
    }
  });

  test(`release ${release}: its chat is there, its area is kept, and a player can undo what they did`, async (t) => {
    const server = await serveReleasedDatabase(t, { release });
    const guest = await PlainClient.join(server, "beach", { key: secrets.guest });
    await until("the chat has come", () => guest.lines.includes("שלום <b>"));
    assert.equal(guest.count("gold"), 6);
    guest.send(1, 0, 9);
    await until("the gold is gone", () => guest.count("gold") === 0);
    guest.box("gold", [2, 2]);
    await until("the area is refused", () => guest.notices.some((notice) => /area/.test(notice)));
  });

  test(`release ${release}: each stretch of its timeline forks to the very world that it was`, async (t) => {
    const server = await serveReleasedDatabase(t, { release });
    assert.equal(forks.length, routes["rooms/beach/history"].length);
    for (const { hash, ...moment } of forks) {
      const { name } = await server.json("rooms/beach/fork", post(secrets.owner, moment));
      assert.equal(
        (await server.json(`rooms/${name}`, asOwner)).hash,
        hash,
        `checkpoint ${moment.checkpoint}`,
      );
    }
  });

  test(`release ${release}: its work plays, and its pupil finds their copy`, async (t) => {
    const server = await serveReleasedDatabase(t, { release });
    const replay = await bytesOf(server.api(`works/${work.id}/replay`));
    const played = JSON.parse(sandlot(["replay", "-", "--json"], { input: replay }).stdout);
    assert.deepEqual(
      [played.same_rules, played.hash, played.checksums.disagreed],
      [true, work.hash, 0],
    );
    const { room } = await server.json(
      `classes/${lesson}/join`,
      post(secrets.guest, { name: "Again" }),
    );
    assert.equal(room, pupilsRoom);
  });
}

test("release 3: a course keeps its report, and its best run plays", async (t) => {
  const server = await serveReleasedDatabase(t, { release: 3 });
  const reports = await server.json("admin/reports", { key: `.${server.hostKey()}` });
  assert.deepEqual(
    reports.map(({ reason }) => reason),
    ["Too <b>easy"],
  );
  const replay = await bytesOf(server.api(`${releasedJson("answers.json", 3).time}/replay`));
  assert.deepEqual(replay, readFileSync(releasedPath("time.replay", 3)));
  const played = JSON.parse(sandlot(["replay", "-", "--json"], { input: replay }).stdout);
  assert.deepEqual([played.same_rules, played.checksums.disagreed], [true, 0]);
});
