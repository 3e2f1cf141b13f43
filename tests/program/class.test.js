// A class link, on one server and on several nodes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Cluster } from "../support/cluster.js";
import { PlainClient } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";

const teacher = "the-secret-of-the-teacher";
const secretOf = (pupil) => `the-secret-of-pupil-${pupil}`;
const post = (key, body) => ({ method: "POST", key, body });

async function beginClass(server, plan) {
  const limits = { materials: ["wall"], barred_tools: ["erase"], visibility: "invite-only" };
  const { name } = await server.json("rooms", post(teacher, { ...limits, ...plan }));
  const { id } = await server.json(`rooms/${name}/class`, post(teacher, { title: "Heat" }));
  return `classes/${id}`;
}

async function enter(server, lesson, pupil) {
  const { room } = await server.json(
    `${lesson}/join`,
    post(secretOf(pupil), { name: `Zoë/${pupil}` }),
  );
  return Object.assign(await PlainClient.join(server, room, { key: secretOf(pupil) }), { room });
}

/** `nodeFor` gives the server that each pupil comes through. */
async function teach(server, nodeFor) {
  const lesson = await beginClass(server, { width: 100, height: 64 });
  const pupils = await Promise.all(
    [0, 1, 2, 3].map((pupil) => enter(nodeFor(pupil), lesson, pupil)),
  );
  const each = (what, holds) =>
    until(what, async () => (await Promise.all(pupils.map(holds))).every(Boolean));
  const order = (what, body) => server.json(`${lesson}/${what}`, post(teacher, body));
  assert.equal(
    (await server.json(`${lesson}/join`, post(secretOf(0), { name: "Again" }))).room,
    pupils[0].room,
  );
  for (const path of ["", "/worlds.zip"])
    assert.equal((await server.api(lesson + path, { key: secretOf(0) })).status, 403);
  assert.equal(
    (await server.api(`rooms/${pupils[0].room}/publish`, post(secretOf(0), { title: "x" }))).status,
    403,
  );

  assert.equal(
    (await server.api(`rooms/${pupils[0].room}/fork`, post(secretOf(0), { checkpoint: 1 }))).status,
    403,
  );

  for (const [i, pupil] of pupils.entries()) {
    pupil.box("lava", [50, 50]);
    await pupil.build("wall", [0, 63], [i, 63]);
    assert.deepEqual(
      [pupil.role, pupil.notices],
      ["drawer", ["The owner does not allow lava here."]],
    );
  }
  assert.equal((await PlainClient.join(server, pupils[1].room, { key: teacher })).role, "owner");
  assert.equal((await server.room(pupils[1].room)).title, "Zoë/1 · Heat");
  const zip = Buffer.from(
    await (await server.api(`${lesson}/worlds.zip`, { key: teacher })).arrayBuffer(),
  );
  for (const name of ["PK", "1 Zoë_0.sandlot", "4 Zoë_3.png"]) assert.ok(zip.includes(name), name);

  await order("pause", { paused: true });
  pupils.push(await enter(nodeFor(4), lesson, 4));
  await each("all are paused", async ({ room }) => (await server.room(room)).paused);
  assert.equal(
    (await server.api(`rooms/${pupils[0].room}/pace`, post(secretOf(0), { paused: false }))).status,
    403,
  );
  await order("pause", { paused: false });
  await each("all go on", async ({ room }) => !(await server.room(room)).paused);
  await order("reset");
  await each("all are reset", (pupil) => pupil.count("wall") === 0);
  const history = await server.json(`rooms/${pupils[0].room}/history`);
  assert.equal(history.filter(({ occasion }) => occasion === "before-load").length, 1);
  await pupils[0].build("wall", [0, 63]);
  assert.equal((await server.json("browser/rooms", post(teacher, {}))).length, 1);

  await order("pause", { paused: true });
  await each("all are paused again", async ({ room }) => (await server.room(room)).paused);
  await server.json(lesson.replace("classes", "works"), { method: "DELETE", key: teacher });
  await each("the end of the class frees all", async ({ room }) => {
    const { locked } = await server.json(`rooms/${room}/settings`, { key: teacher });
    return !locked && !(await server.room(room)).paused;
  });
  const found = (await server.json("browser/rooms", post(teacher, {}))).map(({ name }) => name);
  assert.deepEqual(
    pupils.filter(({ room }) => !found.includes(room)),
    [],
  );
}

test("each pupil has a copy with the teacher's limits, and the teacher pauses, resets and downloads all", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  await teach(server, () => server);
});

test("the same holds when the copies are on several nodes", async (t) => {
  const cluster = await Cluster.start({ nodes: 2 });
  t.after(() => cluster.stop());
  await teach(cluster.nodes[0], (pupil) => cluster.nodes[pupil % 2]);
});

test("a copy that the host has closed takes no orders, and catches up when it is opened", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const lesson = await beginClass(server, { width: 100, height: 64 });
  const { room } = await server.json(`${lesson}/join`, post(secretOf(0), { name: "Bo" }));
  const key = `.${server.hostKey()}`;
  const settings = (body) => server.json(`rooms/${room}/settings`, { method: "PATCH", key, body });
  await server.json(`${lesson}/pause`, post(teacher, { paused: true }));
  await settings({ closed: true });
  await server.json(lesson.replace("classes", "works"), { method: "DELETE", key: teacher });
  assert.equal((await settings({})).locked, true);
  await settings({ closed: false });
  await until("the end of the class frees it", async () => !(await settings({})).locked);
});

test("thirty pupils behind one address all get in, on the default limits", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const lesson = await beginClass(server, { starter: "heating-curve" });
  const began = performance.now();
  const pupils = await Promise.all(Array.from({ length: 30 }, (_, i) => enter(server, lesson, i)));
  t.diagnostic(`${Math.round(performance.now() - began)} ms`);
  assert.deepEqual(
    pupils.filter(({ closed }) => closed),
    [],
  );
  assert.equal((await server.json(lesson, { key: teacher })).copies.length, 30);
});
