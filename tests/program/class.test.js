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
  await each("all are held", async ({ room }) => (await server.room(room)).copy.class_paused);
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

  await each("all wait", async ({ room }) => (await server.room(room)).paused);
  await order("pause", { paused: false });
  await each("all are started", async ({ room }) => !(await server.room(room)).paused);
  await order("pause", { paused: true });
  await each("all are paused again", async ({ room }) => (await server.room(room)).paused);
  await server.json(lesson.replace("classes", "works"), { method: "DELETE", key: teacher });
  await each("the end of the class frees all", async ({ room }) => {
    const resumed = !(await server.room(room)).paused;
    return resumed && (await server.api(`rooms/${room}/pace`, post(secretOf(0), {}))).ok;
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
  const mayPlay = async () => (await server.api(`rooms/${room}/pace`, post(secretOf(0), {}))).ok;
  assert.equal(await mayPlay(), false);
  await settings({ closed: false });
  await until("the end of the class frees it", mayPlay);
});

test("a lesson waits, whether it is a new room, loaded or remixed, and another starter runs", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const plan = { width: 256, height: 144 };
  for (const [starter, waits] of [
    ["heating-curve", true],
    ["hourglass", false],
  ]) {
    const made = await server.json("rooms", post(teacher, { ...plan, starter }));
    const loaded = await server.json("rooms", post(teacher, plan));
    await server.json(`rooms/${loaded.name}/starter`, post(teacher, { starter }));
    const remixed = await server.json(`works/${starter}/remix`, post(teacher, { ticks: 60 }));
    for (const { name } of [made, loaded, remixed]) {
      const { paused, tick } = await server.room(name);
      assert.equal(paused, waits, name);
      if (waits) assert.equal(tick, 0);
    }
  }
});

test("a pause and a resume leave each copy as it was: locked, running or waiting", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const lesson = await beginClass(server, { width: 100, height: 64 });
  const rooms = [];
  for (const pupil of [0, 1, 2, 3])
    rooms.push(`rooms/${(await enter(server, lesson, pupil)).room}`);
  const lock = (room) =>
    server.json(`${room}/settings`, { method: "PATCH", key: teacher, body: { locked: true } });
  await lock(rooms[0]);
  await server.json(`${rooms[1]}/pace`, post(secretOf(1), { paused: false }));
  await server.json(`${lesson}/pause`, post(teacher, { paused: true }));
  await server.json(`${lesson}/pause`, post(teacher, { paused: true }));
  await lock(rooms[3]);
  await server.json(`${lesson}/resume`, post(teacher));
  const stateOf = async (room, pupil) => [
    (await server.json(room)).paused,
    (await server.api(`${room}/pace`, post(secretOf(pupil), {}))).status,
  ];
  assert.deepEqual(await Promise.all(rooms.map(stateOf)), [
    [true, 403],
    [false, 204],
    [true, 204],
    [true, 403],
  ]);
});

test("a pupil starts again, and takes that back, whatever the limits", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const limits = { width: 100, height: 64, materials: ["wall"], barred_tools: ["erase"] };
  const { name } = await server.json("rooms", post(teacher, limits));
  const put = (path, body) =>
    server.json(`rooms/${name}/${path}`, { method: "PUT", key: teacher, body });
  await put("world.sandlot", "i = iron\n\niii\n");
  await put("areas", JSON.stringify([{ left: 40, top: 50, right: 60, bottom: 64 }]));
  const { id } = await server.json(`rooms/${name}/class`, post(teacher, { title: "Heat" }));
  const pupil = await enter(server, `classes/${id}`, 0);
  const ask = (path, body) => server.json(`rooms/${pupil.room}/${path}`, post(secretOf(0), body));
  const state = async () => {
    const { counts, paused } = await server.room(pupil.room);
    return { ...counts, paused };
  };
  await ask("pace", { paused: false });
  await pupil.build("wall", [0, 63]);
  await ask("start-again");
  assert.deepEqual(await state(), { iron: 3, paused: true });
  const history = await server.json(`rooms/${pupil.room}/history`);
  await ask("restore", {
    checkpoint: history.find(({ occasion }) => occasion === "before-load").id,
  });
  assert.deepEqual(await state(), { iron: 3, wall: 1, paused: true });
});

test("pupils are known by name, in one browser or in several, and can mend a name", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const lesson = await beginClass(server, { width: 100, height: 64 });
  const join = (browser, name, returning) =>
    server.api(`${lesson}/join`, post(secretOf(browser), { name, returning }));
  const roomFor = async (...asked) => (await (await join(...asked)).json()).room;
  const rename = async (key, room, name) =>
    (await server.api(`rooms/${room}/pupil`, { method: "PATCH", key, body: { name } })).status;
  const [ana, bo] = [await roomFor(0, "Ána", false), await roomFor(0, "Bp", false)];
  assert.notEqual(ana, bo);
  assert.equal(await roomFor(0, "Bp", false), bo, "a request can be sent again");
  assert.equal((await join(1, " áNA ", false)).status, 409);
  assert.equal((await join(1, "Cy", true)).status, 404);

  const inside = await PlainClient.join(server, ana, { key: secretOf(0) });
  const isIn = async () =>
    (await server.json(lesson, { key: teacher })).copies.some((c) => c.players);
  await until("she is in it", isIn);
  assert.equal((await join(1, "Ána", true)).status, 409);
  await inside.leave();
  await until("she has left", async () => !(await isIn()));
  assert.equal(await roomFor(1, "áNA", true), ana);

  assert.equal(await rename(secretOf(1), bo, "Rude"), 403);
  assert.equal(await rename(secretOf(0), bo, "ána"), 409);
  assert.equal(await rename(secretOf(0), bo, " "), 400);
  assert.equal(await rename(secretOf(0), bo, "Bo"), 200);
  assert.equal(await rename(teacher, ana, "Ana B"), 200);
  const { copies } = await server.json(lesson, { key: teacher });
  assert.deepEqual(
    copies.map(({ pupil, room }) => [pupil, room]),
    [
      ["Ana B", ana],
      ["Bo", bo],
    ],
  );
  const seenBy = (key) => server.json(`rooms/${bo}`, { key });
  assert.equal((await seenBy(secretOf(0))).title, "Bo · Heat");
  assert.equal(`classes/${(await seenBy(secretOf(0))).copy.class}`, lesson);
  assert.equal(
    (await seenBy(secretOf(9))).copy.class,
    null,
    "a stranger is not let into the class",
  );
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
