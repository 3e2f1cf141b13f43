// What an owner or the host has decided holds, by whichever way someone comes at it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";

const [maker, guest, voter] = ["maker", "guest", "voter"].map((who) => `the-secret-of-the-${who}`);
const [undo, redo] = [
  [1, 0, 9],
  [1, 0, 10],
];
let server;
let host;
before(async () => {
  server = await startServer({ args: ["--trusted-proxy", "127.0.0.1,10.0.0.1"] });
  host = `the-secret-of-the-host.${server.hostKey()}`;
});
after(() => server.stop());

async function newRoom(plan = {}) {
  const body = { width: 64, height: 64, controls: "everyone", ...plan };
  const { name, owner_key } = await server.json("rooms", { key: maker, method: "POST", body });
  const ask = (key, method, path, body) =>
    server.api(`rooms/${name}/${path}`, { key, method, body });
  const call = (method, path, body) =>
    server.json(`rooms/${name}/${path}`, { key: host, method, body });
  return {
    name,
    ownerKey: owner_key,
    status: async (...request) => (await ask(...request)).status,
    join: (key, options) => PlainClient.join(server, name, { key, ...options }),
    person: async (who) => (await call("GET", "people")).find((person) => person.name === who),
    allow: (...materials) => call("PATCH", "settings", { materials }),
    moment: async () => ({ checkpoint: (await call("POST", "history", { label: "x" })).id }),
  };
}

const refused = (client, material) =>
  until(`${material} is refused`, () =>
    client.notices.includes(`The owner does not allow ${material} here.`),
  );
const holds = (client, material, cells) =>
  until(`there are ${cells} cells of ${material}`, () => client.count(material) === cells);

test("a guest can take back their own clear of a barred material, but not the owner's", async () => {
  const room = await newRoom();
  const [player, owner] = [await room.join(guest), await room.join(maker)];
  await owner.build("wood", [0, 0]);
  await room.allow("wall");
  const takeBackClearOf = async (client) => {
    client.send(1, 0, 4);
    await holds(player, "wood", 0);
    const history = await server.json(`rooms/${room.name}/history`);
    const { id } = history.findLast(({ occasion }) => occasion === "before-clear");
    return room.status(guest, "POST", "restore", { checkpoint: id });
  };
  assert.equal(await takeBackClearOf(player), 204);
  await holds(player, "wood", 1);
  assert.equal(await takeBackClearOf(owner), 403);
});

test("a restore cannot bring back a barred material, though it may keep what is there", async () => {
  const room = await newRoom();
  const player = await room.join(guest);
  await player.build("wood", [0, 0]);
  const withWood = await room.moment();
  await room.allow("wall");
  assert.equal(await room.status(guest, "POST", "restore", withWood), 204);
  player.send(1, 0, 4);
  await holds(player, "wood", 0);
  assert.equal(await room.status(guest, "POST", "restore", withWood), 403);
  assert.equal(await room.status(maker, "POST", "restore", withWood), 204);
});

test("nor can a load that was put to the vote before the material was barred", async () => {
  const room = await newRoom({ controls: "vote" });
  const [asker, other] = [await room.join(guest), await room.join(voter)];
  assert.equal(await room.status(guest, "PUT", "world.sandlot", "w = wood\n\nw\n"), 202);
  await room.allow("wall");
  other.send(14, await until("there is a poll", () => other.poll), 1);
  await refused(asker, "wood");
  assert.deepEqual((await server.room(room.name)).counts, {});
});

test("nor can redo or undo, though an undo still mends another's work", async () => {
  const room = await newRoom();
  const [owner, player] = [await room.join(maker), await room.join(guest)];
  await owner.build("stone", [20, 63]);
  await player.build("iron", [10, 63]);
  player.box("empty", [10, 63]);
  player.box("empty", [20, 63]);
  await player.build("wood", [0, 63]);
  player.send(undo);
  await holds(player, "wood", 0);
  await room.allow("wall");
  player.send(redo);
  await refused(player, "wood");
  player.send(undo);
  await holds(player, "stone", 1);
  player.send(undo);
  await refused(player, "iron");
  assert.deepEqual((await server.room(room.name)).counts, { stone: 1 });
});

test("nor can a pasted cloner that has learnt it", async () => {
  const room = await newRoom({ materials: ["cloner"] });
  const player = await room.join(guest);
  const [cloner, lava] = ["cloner", "lava"].map((name) => player.materials.indexOf(name));
  const lifePlane = 8;
  player.send(1, 0, 8, 30, 30, 1, 1, 0, 7, 1, 0, 1, 1, cloner, lifePlane, lava);
  await refused(player, "lava");
});

test("someone who is muted comes back under the name that they had", async () => {
  const room = await newRoom();
  const first = await room.join(guest, { name: "Ann" });
  await room.status(maker, "POST", `people/${(await room.person("Ann")).id}/mute`);
  await first.leave();
  const again = await room.join(guest, { name: "something rude" });
  assert.equal(again.names.get(again.player), "Ann");
  assert.equal((await room.person("Ann")).muted, true);
});

test("the host can ban a room's maker, and no other owner can", async () => {
  const room = await newRoom();
  const credentials = `${maker}.${room.ownerKey}`;
  const owner = await room.join(credentials, { name: "maker" });
  const path = `people/${(await room.person("maker")).id}`;
  assert.equal(await room.status(`.${room.ownerKey}`, "POST", `${path}/ban`), 409);
  assert.equal(await room.status(`.${room.ownerKey}`, "POST", `${path}/unseat`), 403);
  assert.equal(await room.status(host, "POST", `${path}/ban`), 204);
  assert.equal((await until("the maker is sent away", () => owner.closed)).code, 4007);
  assert.equal((await room.join(credentials)).closed.code, 4007);
});

test("the host can unseat a maker who has never been in the room", async () => {
  const room = await newRoom();
  const { id } = await room.person("Someone");
  assert.equal(await room.status(host, "POST", `people/${id}/unseat`), 204);
  assert.equal(await room.status(host, "POST", `people/${id}/unseat`), 409);
  assert.equal((await room.join(`${maker}.${room.ownerKey}`)).role, "drawer");
});

test("a screen has no vote, so someone who is alone with one wins at once", async () => {
  const room = await newRoom({ controls: "vote" });
  await room.join(`${voter}.screen`);
  await room.join(guest);
  assert.equal(await room.status(guest, "PUT", "world.sandlot", "w = wood\n\nw\n"), 204);
});

test("an owner is told who shares an address, with or without a proxy's ports", async () => {
  const room = await newRoom();
  const othersAt = {
    "192.0.2.1": 2,
    "192.0.2.1:4711": 2,
    "192.0.2.1:4712, 10.0.0.1:443": 2,
    "192.0.2.2:4711": 0,
    "2001:db8::1": 3,
    "[2001:db8::2]:4711": 3,
    "[2001:db8::3]": 3,
    "2001:db8::4:54711": 3,
  };
  for (const name of Object.keys(othersAt)) {
    await room.join(undefined, { name, headers: { "X-Forwarded-For": name } });
  }
  for (const [name, others] of Object.entries(othersAt)) {
    const { others_at_address, at_your_address } = await room.person(name);
    assert.deepEqual([others_at_address, at_your_address], [others, false], name);
  }
});
