// The second release left two things out of its journals: the end of a grip, and pages in which
// nothing changed while something slow was going on. Its own replays of these rooms disagree with
// their checksums. answers.json has what each room was, live, when its server stopped or was killed.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";
import { releasedJson, releasedPath, secrets } from "../support/released.js";

const data = scratchFolder();
copyFileSync(releasedPath("gaps/sandlot.db", 2), join(data, "sandlot.db"));
const server = await startServer({ data });
after(() => server.stop());
const key = secrets.owner;

for (const [room, live] of Object.entries(releasedJson("gaps/answers.json", 2))) {
  test(`${room} opens, replays and forks as it really was`, async () => {
    const { hash, counts } = await server.json(`rooms/${room}`, { key });
    assert.deepEqual({ hash, counts }, { hash: live.hash, counts: live.counts });

    const input = Buffer.from(
      await (await server.api(`rooms/${room}/replay`, { key })).arrayBuffer(),
    );
    const played = JSON.parse(sandlot(["replay", "-", "--json"], { input }).stdout);
    assert.deepEqual([played.hash, played.checksums.disagreed], [live.hash, 0]);

    const { id, ticks } = live.history.at(-1);
    const fork = await server.json(`rooms/${room}/fork`, {
      method: "POST",
      key,
      body: { checkpoint: id, ticks },
    });
    assert.equal((await server.json(`rooms/${fork.name}`, { key })).hash, live.hash);
  });
}

test("a removal does not leave a piece hanging from a hand that had let go", async () => {
  const room = "grip-disconnect";
  const before = await server.json(`rooms/${room}`, { key });
  const vandal = await PlainClient.join(server, room, { key: secrets.vandal, name: "Vandal" });
  await vandal.build("gold", [1, 1]);
  await vandal.leave();
  const people = await server.json(`rooms/${room}/people`, { key });
  const path = (name) =>
    `rooms/${room}/removals/${people.find((person) => person.name === name).id}`;
  const post = (route) => server.json(route, { method: "POST", key, body: {} });
  const remove = async (name) => {
    const { method } = await until("it is ready", async () => {
      const preview = await post(`${path(name)}/preview`);
      return preview.ready && preview;
    });
    assert.equal(method, "replay");
    await post(`${path(name)}/apply`);
  };
  await remove("Guest");
  await post(`${path("Guest")}/take-back`);
  await remove("Vandal");
  assert.equal((await server.json(`rooms/${room}`, { key })).hash, before.hash);
});
