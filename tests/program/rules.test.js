// Versions of the rules: on the command line, in the API, in files, and moving a room between them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PlainClient, uint } from "../support/plain_client.js";
import { sandlot, startServer, until } from "../support/program.js";
import {
  releasedLines,
  releasedPath,
  secrets,
  serveReleasedDatabase,
} from "../support/released.js";

const latest = "vivid";
const asOwner = { key: secrets.owner };
const post = (body, who = asOwner) => ({ ...who, method: "POST", body });
const sim = (...args) =>
  JSON.parse(sandlot(["sim", ...args, "--ticks", 0, "--format", "json"]).stdout);
const download = async (server, path) =>
  Buffer.from(await (await server.api(path, asOwner)).arrayBuffer());

test("sim and materials take a version of the rules", () => {
  const file = releasedPath("world.sandlot");
  const pinned = releasedLines("checksums.txt").find((line) => line.startsWith("starter circuit"));
  assert.equal(sim(releasedPath("starters/circuit.sandlot")).hash, pinned.split(" ")[2]);
  assert.equal(sim("starter:circuit", "--rules", "classic").rules, "classic");
  assert.deepEqual(sim(file, "--rules", "latest").counts, sim(file).counts);
  assert.match(sandlot(["sim", file, "--rules", "newest"]).stderr, /newest not in .*classic/);
  assert.equal(
    JSON.parse(sandlot(["materials", "--rules", "classic", "--json"]).stdout).length,
    70,
  );
});

test("a room is made under the rules asked for, and its replays and forks carry them", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  assert.equal((await server.room("commons")).rules, latest);
  const refused = await server.api("rooms", post({ rules: "newest" }));
  assert.equal(refused.status, 400);
  assert.match(await refused.text(), /rules must be .*classic/);

  for (const [asked, name] of [
    ["classic", "classic"],
    ["latest", latest],
    [undefined, latest],
  ]) {
    const room = (await server.json("rooms", post({ rules: asked, width: 200, height: 120 }))).name;
    const body = await download(server, `rooms/${room}/world.sandlot`);
    const input = await download(server, `rooms/${room}/replay`);
    const replay = JSON.parse(sandlot(["replay", "-", "--json"], { input }).stdout);
    const fork = await server.json(`rooms/${room}/fork`, post({ checkpoint: 1 }));
    const names = [
      (await server.room(room)).rules,
      replay.rules,
      (await server.room(fork.name)).rules,
    ];
    assert.deepEqual(names, [name, name, name]);

    // A file that is opened in a room goes under the room's rules.
    const commons = { key: `.${server.hostKey()}`, method: "PUT", body };
    await server.json("rooms/commons/world.sandlot", commons);
    assert.equal((await server.room("commons")).rules, latest);
  }
});

test("an owner moves a stored room, which keeps its past, and can go back", async (t) => {
  let server = await serveReleasedDatabase(t);
  const status = () => server.json("rooms/beach", asOwner);
  const before = await status();
  const { links } = await server.json("rooms/beach/settings", asOwner);
  const asGuest = { key: `${secrets.guest}.${links.draw}` };
  const guest = await PlainClient.join(server, "beach", asGuest);
  assert.equal((await server.api("rooms/beach/rules", post({}, asGuest))).status, 403);
  assert.equal((await server.api("rooms/beach/rules", post({ rules: "classic" }))).status, 400);
  for (let i = 0; i < 2; i++)
    assert.equal((await server.api("rooms/beach/rules", post())).status, 204);
  assert.equal((await until("the guest is told to come back", () => guest.closed)).code, 1001);

  await server.stop("SIGKILL");
  server = await startServer({ data: server.data });
  t.after(() => server.stop());
  const after = await status();
  assert.deepEqual([before.rules, after.rules, after.counts], ["classic", latest, before.counts]);
  const history = await server.json("rooms/beach/history", asOwner);
  assert.deepEqual(
    history.slice(8).map((c) => c.occasion),
    ["before-rules", "rules-changed"],
  );

  const owner = await PlainClient.join(server, "beach", asOwner);
  owner.send(1, 0, 9);
  await until("a step from before the move is undone", () => owner.count("concrete") === 0);
  const input = await download(server, "rooms/beach/replay");
  const played = JSON.parse(sandlot(["replay", "-", "--json"], { input }).stdout);
  assert.deepEqual(
    [played.same_rules, played.rules, played.checksums.disagreed, played.hash],
    [true, latest, 0, (await status()).hash],
  );

  await server.json("rooms/beach/restore", post({ checkpoint: history[8].id }));
  const back = await status();
  assert.deepEqual([back.rules, back.hash], ["classic", before.hash]);
});

test("commons moves by a vote", async (t) => {
  const server = await serveReleasedDatabase(t, { room: "commons" });
  const asHost = { key: `.${server.hostKey()}` };
  const open = { visibility: "listed", controls: "vote" };
  await server.json("rooms/commons/settings", { ...asHost, method: "PATCH", body: open });
  const { latest_rules: name } = await server.json("server");
  const rules = (await PlainClient.join(server, "new-room")).rules;

  const asVoter = { key: "the-secret-of-a-voter" };
  const voter = await PlainClient.join(server, "commons", { ...asVoter, rules });
  const asNewcomer = { key: "the-secret-of-a-newcomer" };
  const newcomer = await PlainClient.join(server, "commons", { ...asNewcomer, rules });
  const plain = await PlainClient.join(server, "commons");
  assert.equal((await server.api("rooms/commons/rules", post({}, asNewcomer))).status, 202);
  await until("they are all asked", () => voter.poll && plain.poll);
  assert.equal((await server.room("commons")).rules, "classic");
  voter.send(14, uint(voter.poll), 1);
  await until("it has moved", async () => (await server.room("commons")).rules === name);
  await until("they are told to come back", () => plain.closed && newcomer.closed);
});
