// A database of the first release opens whole. answers.json has what that release said of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, until } from "../support/program.js";
import {
  asReleased,
  releasedJson,
  releasedLines,
  releasedPath,
  secrets,
  serveReleasedDatabase,
} from "../support/released.js";

const answers = releasedJson("answers.json");
const asOwner = { key: secrets.owner };

test("the room, its settings, links, people and checkpoints are as they were", async (t) => {
  const server = await serveReleasedDatabase(t);
  for (const part of ["room", "settings", "people", "history"]) {
    const answer = await server.json(`rooms/beach${part === "room" ? "" : `/${part}`}`, asOwner);
    assert.deepEqual(asReleased(answer, answers[part]), answers[part]);
  }
  assert.equal(server.hostKey(), answers.host_key);
});

test("its links let people in, and its ban keeps one out", async (t) => {
  const server = await serveReleasedDatabase(t);
  const { links } = answers.settings;
  const join = (key) => PlainClient.join(server, "beach", { key });
  const stranger = "the-secret-of-a-stranger";
  assert.equal((await join(stranger)).closed.code, 4007);
  assert.equal((await join(`${secrets.vandal}.${links.draw}`)).closed.code, 4007);
  assert.equal((await join(`${stranger}.${links.watch}`)).role, "watcher");
  assert.equal((await join(`${stranger}.${links.draw}`)).role, "drawer");
  assert.equal((await join(`${stranger}.${links.owner}`)).role, "owner");
});

test("its players can redo and undo what they did", async (t) => {
  const server = await serveReleasedDatabase(t);
  const owner = await PlainClient.join(server, "beach", asOwner);
  owner.send(1, 0, 10);
  await until("the ice is back", () => owner.count("ice") === 30);
  for (let i = 0; i < 2; i++) owner.send(1, 0, 9);
  await until("the concrete is gone", () => owner.count("concrete") === 0);
  const key = `${secrets.guest}.${answers.settings.links.draw}`;
  const guest = await PlainClient.join(server, "beach", { key });
  assert.equal(guest.count("wax"), 2);
  guest.send(1, 0, 9);
  await until("the guest's paste is gone", () => guest.count("wax") === 0);
});

test("each stretch of its timeline forks to the very world that it was", async (t) => {
  const server = await serveReleasedDatabase(t);
  const checksums = releasedLines("ticks.txt");
  let keyframe = 0;
  for (const { id, ticks } of answers.history) {
    for (const tick of new Set([0, ticks >> 1, ticks])) {
      const body = { checkpoint: id, ticks: tick };
      const { name } = await server.json("rooms/beach/fork", { ...asOwner, method: "POST", body });
      const fork = await server.json(`rooms/${name}`, asOwner);
      assert.equal(fork.hash, checksums[keyframe + tick], `checkpoint ${id}, tick ${tick}`);
    }
    keyframe += ticks + 1;
  }
  assert.equal(keyframe, checksums.length);
});

test("it gives the replay that the release gave, which plays in full", async (t) => {
  const server = await serveReleasedDatabase(t);
  const replay = await (await server.api("rooms/beach/replay", asOwner)).arrayBuffer();
  assert.deepEqual(Buffer.from(replay), readFileSync(releasedPath("room.replay")));
  const report = JSON.parse(sandlot(["replay", releasedPath("room.replay"), "--json"]).stdout);
  assert.deepEqual(
    [report.same_rules, report.ticks, report.checksums, report.hash],
    [true, 388, { agreed: 37, disagreed: 0 }, answers.room.hash],
  );
});
