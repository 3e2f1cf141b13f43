// Taking a vandal out of a room's history, and putting them back.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { sqlite } from "../support/faults.js";
import { PlainClient } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";

const key = "the-secret-of-the-owner";

/** A room with a stack of wood, a pile of sand, a tank of water and a slab of stone, at rest. */
class Scene {
  static async build(server, name) {
    const scene = Object.assign(new Scene(), { server, name });
    const owner = await scene.enter("Owner", key);
    await owner.build("wood", [10, 540], [49, 575]);
    await owner.build("sand", [100, 556], [139, 575]);
    await owner.build("wall", [200, 530], [201, 575]);
    await owner.build("wall", [242, 530], [243, 575]);
    await owner.build("water", [202, 556], [241, 575]);
    await owner.build("stone", [300, 560], [339, 575]);
    await until("it rests", async () => (await server.room(name)).asleep);
    await owner.leave();
    return scene;
  }

  async enter(name, secret = `the-secret-of-a-${name}`) {
    // A visit gets no checkpoint of its own while the last is being saved. This waits for that.
    await this.server.api(`rooms/${this.name}/history`, { key });
    return PlainClient.join(this.server, this.name, { key: secret, name });
  }

  async counts() {
    return (await this.server.room(this.name)).counts;
  }

  async person(name) {
    const people = await this.server.json(`rooms/${this.name}/people`, { key });
    return people.find((person) => person.name === name);
  }

  async ask(name, action, body) {
    const path = `rooms/${this.name}/removals/${(await this.person(name)).id}/${action}`;
    return this.server.api(path, { key, method: action.endsWith(".png") ? "GET" : "POST", body });
  }

  async preview(name, order = {}) {
    for (;;) {
      const preview = await (await this.ask(name, "preview", order)).json();
      if (preview.ready) return preview;
    }
  }

  async remove(name, order) {
    const { method } = await this.preview(name, order);
    assert.equal((await this.ask(name, "apply")).status, 204);
    return method;
  }

  /** Someone comes, erases a box and leaves. */
  async erase(name, from, to) {
    const vandal = await this.enter(name);
    const before = JSON.stringify(await this.counts());
    vandal.box("empty", from, to);
    await until("it is erased", async () => JSON.stringify(await this.counts()) !== before);
    await vandal.leave();
  }

  async build(name, ...box) {
    const guest = await this.enter(name);
    await guest.build(...box);
    await guest.leave();
  }
}

test("fire, acid, a hole and an eraser are all undone, and everyone else's work is kept", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const scene = await Scene.build(server, "wrecked");
  const whole = await scene.counts();
  const [vandal, friend] = [await scene.enter("Vandal"), await scene.enter("Friend")];
  vandal.box("fire", [10, 536], [49, 539]);
  vandal.box("empty", [50, 550], [199, 575]);
  vandal.box("empty", [200, 570], [201, 575]);
  vandal.box("acid", [305, 545], [335, 559]);
  await friend.build("iron", [500, 100], [509, 109]);
  await until("the damage is done", async () => {
    const { wood, stone, sand } = await scene.counts();
    return wood < whole.wood - 50 && stone < whole.stone - 20 && !sand;
  });

  assert.equal((await scene.ask("Vandal", "apply")).status, 409, "not without a preview");
  assert.equal((await scene.preview("Vandal")).method, "replay");
  assert.equal((await scene.ask("Vandal", "preview.png")).headers.get("content-type"), "image/png");
  assert.equal((await scene.counts()).sand, undefined, "a preview changes nothing");
  await friend.build("glass", [520, 100], [529, 109]);
  assert.equal((await scene.ask("Vandal", "apply")).status, 204);
  assert.deepEqual(await scene.counts(), { ...whole, iron: 100, glass: 100 });
  await until("the friend sees it", () => friend.count("sand") === whole.sand);
  assert.match(friend.notices.at(-1), /removed the work of Vandal/);

  await friend.build("wall", [540, 100], [549, 109]);
  assert.equal((await scene.ask("Vandal", "take-back")).status, 204);
  const { sand, iron, glass, wall } = await scene.counts();
  assert.deepEqual([sand, iron, glass, wall], [undefined, 100, 100, whole.wall - 12 + 100]);
  assert.equal((await scene.ask("Vandal", "take-back")).status, 409);

  friend.send(1, 0, 9);
  await until("the friend's undo still works", () => friend.count("wall") === whole.wall - 12);
});

test("two vandals whose visits overlap are removed and brought back in any order", async () => {
  let server = await startServer();
  const scene = await Scene.build(server, "twice");
  const whole = await scene.counts();
  await scene.erase("First", [10, 540], [19, 549]);
  await scene.erase("Second", [300, 560], [309, 569]);
  await scene.erase("First", [20, 540], [29, 549]);
  const lost = async () => {
    const { wood, stone } = await scene.counts();
    return [whole.wood - wood, whole.stone - stone];
  };

  const { visits } = await scene.person("First");
  assert.equal(visits.length, 2);
  await scene.remove("First", { since: visits[1] });
  assert.deepEqual(await lost(), [100, 100]);
  await scene.remove("First");
  assert.deepEqual(await lost(), [0, 100]);

  await server.stop("SIGKILL");
  scene.server = server = await startServer({ data: server.data });
  const path = `rooms/twice/people/${(await scene.person("Second")).id}/remove-work`;
  assert.equal((await server.api(path, { key, method: "POST" })).status, 204);
  assert.deepEqual(await lost(), [0, 0]);
  await scene.ask("First", "take-back");
  assert.deepEqual(await lost(), [100, 0]);
  await scene.ask("Second", "take-back");
  assert.deepEqual(await lost(), [100, 100]);
  await server.stop();
});

test("with the journal gone, it offers the checkpoint from before their last visit", async () => {
  let server = await startServer();
  const scene = await Scene.build(server, "thinned");
  await scene.build("Vandal", "iron", [500, 100], [509, 109]);
  await scene.build("Friend", "glass", [520, 100], [529, 109]);
  const before = await scene.counts();
  await scene.erase("Vandal", [10, 540], [19, 549]);
  await scene.build("Friend", "glass", [540, 100], [549, 109]);
  await server.stop();
  sqlite(
    join(server.data, "sandlot.db"),
    "DELETE FROM pages; UPDATE checkpoints SET ticks = 0, journal_bytes = 0",
  );
  scene.server = server = await startServer({ data: server.data });

  const { visits } = await scene.person("Vandal");
  assert.equal((await scene.preview("Vandal", { method: "cells" })).method, "cells");
  assert.equal(await scene.remove("Vandal", { since: visits[1] }), "checkpoint");
  assert.deepEqual(await scene.counts(), before);
  await scene.build("Friend", "glass", [560, 100], [569, 109]);
  assert.equal((await scene.ask("Vandal", "take-back")).status, 204);
  assert.deepEqual(await scene.counts(), { ...before, wood: before.wood - 100, glass: 300 });
  await server.stop();
});

test("the names that someone gave to checkpoints go with their work, even if they drew nothing", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const scene = await Scene.build(server, "labels");
  const name = (label, secret) =>
    server.json("rooms/labels/history", { method: "POST", key: secret, body: { label } });
  const labels = async () =>
    (await server.json("rooms/labels/history", { key }))
      .filter(({ occasion }) => occasion === "named")
      .map(({ label }) => label);
  await name("the owner's", key);
  await scene.erase("Vandal", [10, 540], [49, 575]);
  await name("rude", "the-secret-of-a-Vandal");
  await (await scene.enter("Heckler")).leave();
  await name("ruder", "the-secret-of-a-Heckler");

  await scene.remove("Vandal");
  assert.deepEqual(await labels(), ["the owner's", "ruder"]);
  const { id } = await scene.person("Heckler");
  await server.json(`rooms/labels/people/${id}/remove-work`, { method: "POST", key });
  assert.deepEqual(await labels(), ["the owner's"]);
});
