// A private room's address never reaches the list, and no request makes a room public by mistake.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer } from "../support/program.js";
import { startPostgres } from "../support/servers.js";

const key = "the-secret-of-the-maker";
let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const listed = async (at = server) => (await at.json("rooms")).map((room) => room.name);
const post = (path, body) => server.json(path, { key, method: "POST", body });
const make = async (plan) => (await post("rooms", { width: 64, height: 64, ...plan })).name;
const settings = (name, body) =>
  server.json(`rooms/${name}/settings`, { key, method: "PATCH", body });

async function assertStaysDeleted(at, name) {
  await fetch(`${at.url}/r/${name}`);
  assert.equal((await PlainClient.join(at, name)).closed?.code, 4008);
  assert.equal((await at.api(`rooms/${name}`)).status, 404);
  assert.ok(!(await listed(at)).includes(name));
}

test("a deleted private room stays deleted, through a backup and a move to PostgreSQL", async (t) => {
  const names = [await make({ visibility: "invite-only" }), await make({ title: "den" })];
  await settings("den", { visibility: "unlisted" });
  for (const name of names) {
    await server.json(`rooms/${name}`, { key, method: "DELETE" });
    await assertStaysDeleted(server, name);
  }
  assert.match(await make({ title: "den" }), /^den-/);

  const postgres = await startPostgres();
  const [data, database] = [scratchFolder(), postgres.database()];
  const file = join(scratchFolder(), "backup.db");
  for (const command of [
    ["backup", file, "--data", server.data],
    ["restore", file, "--data", data],
    ["copy", "--data", data, "--database", database],
  ]) {
    assert.equal(sandlot(command).status, 0);
  }
  const node = await startServer({ args: ["--database", database] });
  t.after(() => node.stop().then(() => postgres.stop()));
  const later = await node.smallRoom({ listed: false });
  await node.json(`rooms/${later}`, { key: `.${node.hostKey()}`, method: "DELETE" });
  for (const name of [...names, later]) await assertStaysDeleted(node, name);
});

test("a plain new name makes a listed room, and so does that of a deleted listed one", async () => {
  await server.json(`rooms/${await make({ title: "yard" })}`, { key, method: "DELETE" });
  for (const name of ["yard", "class-thursday"]) {
    assert.equal((await PlainClient.join(server, name)).role, "owner");
    assert.ok((await listed()).includes(name));
  }
});

test("a guest who comes back to a deleted listed room does not make it again", async () => {
  await server.json(`rooms/${await make({ title: "pier" })}`, { key, method: "DELETE" });
  const comeBack = (name) => PlainClient.join(server, `${name}?again=1`);
  assert.equal((await comeBack("pier")).closed?.code, 4008);
  // Fetching the page, as a chat program does for its preview, loads a room that nobody owns.
  await fetch(`${server.url}/r/pier`);
  assert.equal((await comeBack("pier")).closed?.code, 4008);

  assert.equal((await PlainClient.join(server, "pier", { key })).role, "owner");
  assert.equal((await comeBack("pier")).role, "drawer");
  assert.equal((await comeBack("never-stored")).closed, null);
});

test("a link that is cut short makes a room that is not listed, and says so", async () => {
  const cut = (await make({ title: "hideout", listed: false })).slice(0, -1);
  const guest = await PlainClient.join(server, cut);
  await guest.build("wall", [0, 0]);
  assert.match(guest.notices[0], /copied whole/);
  assert.ok(!(await listed()).includes(cut));
});

test("the settings say when an address can be guessed, or has been in the list", async () => {
  const unlist = async (name) =>
    (await settings(name, { visibility: "unlisted" })).address_guessable;
  assert.equal(await unlist(await make({ title: "plain" })), true);
  const hidden = await make({ listed: false });
  assert.equal(await unlist(hidden), false);
  await settings(hidden, { visibility: "listed" });
  assert.equal(await unlist(hidden), true);
});

test("a fork takes the settings that it is given, and never shows its source's address", async () => {
  const source = await make({ listed: false });
  const fork = async (plan) => {
    const { name } = await post(`rooms/${source}/fork`, { checkpoint: 1, ...plan });
    const { title, visibility, locked } = await settings(name, {});
    assert.ok(!`${name} ${title}`.includes(source));
    return [visibility, locked];
  };
  assert.deepEqual(await fork({}), ["unlisted", false]);
  assert.deepEqual(await fork({ visibility: "invite-only", locked: true }), ["invite-only", true]);
  assert.deepEqual(await fork({ listed: true }), ["listed", false]);
});

test("every route that reads JSON refuses a field that it does not know, by name", async () => {
  const room = `rooms/${await make({ listed: false })}`;
  const all = {
    title: "x",
    visibility: "unlisted",
    controls: "vote",
    locked: false,
    newcomers: true,
    materials: null,
    closed: false,
  };
  const moment = { checkpoint: 1, ticks: 0 };
  for (const [method, path, body] of [
    [
      "POST",
      "rooms",
      { ...all, listed: false, rules: "classic", starter: "", width: 64, height: 64 },
    ],
    ["POST", `${room}/fork`, { ...all, ...moment }],
    ["POST", `${room}/history`, { label: "x" }],
    ["POST", `${room}/restore`, moment],
    ["POST", `${room}/rules`, { rules: "latest" }],
    ["PATCH", `${room}/settings`, all],
  ]) {
    const typo = await server.api(path, { key, method, body: { ...body, visiblity: "unlisted" } });
    assert.deepEqual(
      [typo.status, await typo.text()],
      [400, 'there is no field "visiblity"\n'],
      path,
    );
    await server.json(path, { key, method, body });
  }
  assert.equal((await server.api("rooms", { method: "POST", body: { closed: true } })).status, 403);
});
