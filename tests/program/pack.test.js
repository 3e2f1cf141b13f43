// A room's own materials: on the command line, in the API, and in all that a room is kept as.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { runBots, sandlot, scratchFolder, startServer, until } from "../support/program.js";

const slime = `# Ours.
[material.slime]
like = "honey"
description = "<b>Green</b> | glop."
colours = ["#40c040", "#80ff80"]
density = 900

[[reaction]]
actor = "slime"
with = "salt"
into = "water"
with-into = "sand"
percent = 20
`;
const scene = "g = slime\nx = salt\n\n.x.\n.g.\n";

async function roomWithSlime(server) {
  const { name, owner_key } = await server.json("rooms", {
    method: "POST",
    body: { width: 100, height: 64, controls: "everyone" },
  });
  const send = (path, method, body, key = `.${owner_key}`) =>
    server.api(`rooms/${name}/${path}`, { method, body, key });
  const bytes = async (path) => Buffer.from(await (await send(path, "GET")).arrayBuffer());
  assert.equal((await send("pack", "PUT", slime)).status, 204);
  assert.equal((await send("world.sandlot", "PUT", "g = slime\n\ngggg\ngggg\n")).status, 204);
  return { name, send, bytes };
}

test("sim and materials take a pack, and name the file and line of a mistake", () => {
  const file = join(scratchFolder(), "slime.toml");
  writeFileSync(file, slime);
  const { counts } = JSON.parse(
    sandlot(["sim", "-", "--pack", file, "--format", "json"], { input: scene }).stdout,
  );
  assert.deepEqual(counts, { sand: 1, water: 1 });
  assert.equal(
    JSON.parse(sandlot(["materials", "--pack", file, "--json"]).stdout).at(-1).name,
    "slime",
  );
  assert.match(
    sandlot(["materials", "--pack", file, "--rules", "classic"]).stderr,
    /needs the newest/,
  );
  writeFileSync(file, slime.replace("900", '"light"'));
  const refused = sandlot(["sim", "-", "--pack", file], { input: scene });
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /slime.toml: line 6: density must be a whole number/);
});

test("only an owner puts a pack, a mistake changes nothing, and removal asks about cells", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const { name, send } = await roomWithSlime(server);
  const answer = async (...request) => {
    const response = await send(...request);
    return `${response.status} ${await response.text()}`;
  };
  assert.match(await answer("pack", "PUT", "", "a-guests-secret-word"), /^403/);
  assert.match(
    await answer("pack", "PUT", slime.replace("salt", "slat")),
    /^400 line 10: there is no material 'slat'/,
  );
  assert.match(await answer("pack", "PUT", ""), /^409 the room has 8 cells of slime/);
  assert.match(await answer("pack?replace=slime:goo", "PUT", ""), /^400/);
  assert.equal(await answer("pack", "GET", undefined, ""), `200 ${slime}`);
  assert.equal((await server.json(`rooms/${name}/materials`)).slime.density, 900);
  assert.match(await answer("settings", "PATCH", { materials: ["slime"] }), /^200/);

  assert.equal(await answer("pack?replace=slime:glass", "PUT", ""), "204 ");
  assert.deepEqual((await server.room(name)).counts, { glass: 8 });
  const before = (await server.json(`rooms/${name}/history`)).findLast(
    (c) => c.occasion === "before-pack",
  );
  assert.equal(await answer("restore", "POST", { checkpoint: before.id }), "204 ");
  assert.deepEqual((await server.room(name)).counts, { slime: 8 });
  assert.equal(await answer("pack", "GET"), `200 ${slime}`);

  const classic = await server.json("rooms", { method: "POST", body: { rules: "classic" } });
  const put = { method: "PUT", body: slime, key: `.${classic.owner_key}` };
  assert.equal((await server.api(`rooms/${classic.name}/pack`, put)).status, 409);
});

test("a pack lasts through a kill, and goes with replays, forks, files and both feeds", async (t) => {
  let server = await startServer();
  const { name, send } = await roomWithSlime(server);
  const plain = await PlainClient.join(server, name);
  await until("a client of the first protocol has the slime", () => plain.count("slime") === 8);
  const { checksums } = await runBots(`${server.url}/r/${name}`, { players: 2, seconds: 2 });
  assert.ok(checksums.agreed > 0 && checksums.disagreed === 0, JSON.stringify(checksums));
  assert.equal((await send("pack", "PUT", slime.replace("900", "2000"))).status, 204);

  await server.stop("SIGKILL");
  server = await startServer({ data: server.data });
  t.after(() => server.stop());
  const bytes = async (path) =>
    Buffer.from(await (await server.api(`rooms/${name}/${path}`)).arrayBuffer());
  const packOf = async (room) => (await server.api(`rooms/${room}/pack`)).text();
  assert.match(await packOf(name), /2000/);
  const played = JSON.parse(
    sandlot(["replay", "-", "--json"], { input: await bytes("replay") }).stdout,
  );
  assert.deepEqual([played.same_rules, played.checksums.disagreed], [true, 0]);
  assert.ok(played.checksums.agreed > 0);
  const last = (await server.json(`rooms/${name}/history`)).at(-1);
  const fork = await server.json(`rooms/${name}/fork`, {
    method: "POST",
    body: { checkpoint: last.id },
  });
  assert.equal(await packOf(fork.name), await packOf(name));

  const body = await bytes("world.sandlot");
  const other = await server.json("rooms", { method: "POST", body: { controls: "everyone" } });
  const load = (key) =>
    server.api(`rooms/${other.name}/world.sandlot`, { method: "PUT", body, key });
  assert.match(
    await (await load("a-guests-secret-word")).text(),
    /slime, which is another room's own/,
  );
  assert.equal((await load(`.${other.owner_key}`)).status, 204);
  assert.equal(await packOf(other.name), await packOf(name));
});
