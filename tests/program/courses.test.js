// Courses, times, likes and reports, through the API.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Cluster } from "../support/cluster.js";
import { PlainClient, sint } from "../support/plain_client.js";
import { sandlot, scratchFolder, startServer, until } from "../support/program.js";
import { startPostgres } from "../support/servers.js";

const maker = "the-secret-of-the-maker";
const rival = "the-secret-of-a-rival";
const [spawn, move, goRight] = [33, 34, 2];
const dash = {
  start: { x: 10, y: 63 },
  goals: [{ kind: "reach", left: 30, top: 50, right: 40, bottom: 64 }],
};

async function serve(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

async function finish(server, room, key, name) {
  const client = await PlainClient.join(server, room, { key, name });
  client.send(1, 0, spawn, sint(0), sint(0), 0);
  client.send(1, 0, move, goRight);
  await until("the run is over", async () => {
    client.send(4, 1);
    return (await server.json(`rooms/${room}/course`, { key })).run.phase === "over";
  });
  await client.leave();
}

async function publishAndRace(server) {
  const call = (method, path, body, key = maker) => server.json(path, { method, key, body });
  const refusal = (...request) =>
    call(...request).then(
      () => "",
      ({ message }) => message,
    );
  const { name } = await call("POST", "rooms", { width: 64, height: 64 });
  const room = `rooms/${name}`;
  assert.match(await refusal("POST", `${room}/run`), /409: a course needs a goal/);
  assert.match(
    await refusal("PUT", `${room}/course`, { inks: [{ material: "ink", cells: 1 }] }),
    /400: there is no material named 'ink'/,
  );
  await call("PUT", `${room}/course`, dash);
  const words = { title: "Dash", author: "A maker", listed: true };
  assert.match(
    await refusal("POST", `${room}/publish`, words),
    /409: .* once you have finished it/,
  );
  await call("POST", `${room}/run`);
  assert.match(
    await refusal("POST", `${room}/pace`, { paused: true }),
    /409: .* until the run is stopped/,
  );
  await finish(server, name, maker, "First");
  const { id, course } = await call("POST", `${room}/publish`, words);
  assert.equal(course, true);
  assert.equal((await call("GET", "works?shelf=courses")).at(-1).id, id);

  await finish(server, (await call("POST", `works/${id}/remix`, {}, rival)).name, rival, "Rude");
  const times = await until("both have times", () =>
    call("GET", `works/${id}/times`).then((all) => all.length === 2 && all),
  );
  const rude = `works/${id}/times/${times.find((time) => time.name === "Rude").id}`;
  assert.equal(times[0].ticks, times[1].ticks);
  assert.ok((await call("GET", `${rude}/ghost`)).frames.at(-1).x > 25);
  assert.match(await refusal("DELETE", `${rude}/name`, undefined, rival), /403/);
  await call("DELETE", `${rude}/name`);
  assert.deepEqual((await call("GET", `works/${id}/times`)).map((time) => time.name).sort(), [
    "",
    "First",
  ]);

  for (let fan = 0; fan < 5; fan++) {
    for (const _ of "twice") await call("PUT", `works/${id}/like`, undefined, `${rival}-${fan}`);
  }
  assert.match(await refusal("PUT", `works/${id}/like`), /429/);
  const [first] = await call("GET", "works?shelf=courses&order=liked", undefined, `${rival}-0`);
  assert.deepEqual([first.id, first.likes, first.liked], [id, 5, true]);

  await call("DELETE", `${room}/run`);
  await call("PUT", `${room}/course`, {});
  const other = await call("POST", `${room}/publish`, words);
  await call("POST", `${room}/publish`, { ...words, author: "Another name" });
  assert.deepEqual(
    (await call("GET", `works/${id}/others`)).map((work) => work.id),
    [other.id],
  );
  await call("POST", `works/${id}/report`, { reason: "Too <b>easy" }, rival);
  const reports = await call("GET", "admin/reports", undefined, `.${server.hostKey()}`);
  assert.deepEqual(
    reports.map(({ work, reason }) => [work, reason]),
    [[id, "Too <b>easy"]],
  );
  return id;
}

test("a course is finished, published and raced, and all of it is in a backup", async (t) => {
  const server = await serve(t);
  const id = await publishAndRace(server);
  const [file, data] = [join(scratchFolder(), "backup.db"), scratchFolder()];
  assert.equal(sandlot(["backup", file, "--data", server.data]).status, 0);
  assert.equal(sandlot(["restore", file, "--data", data]).status, 0);
  const restored = await serve(t, { data });
  for (const path of [`works/${id}`, `works/${id}/times`])
    assert.deepEqual(await restored.json(path), await server.json(path));

  await server.json(`works/${id}`, { method: "DELETE", key: maker });
  assert.deepEqual(await server.json("admin/reports", { key: `.${server.hostKey()}` }), []);
});

test("the same works on PostgreSQL", async (t) => {
  const postgres = await startPostgres();
  const server = await startServer({ args: ["--database", postgres.database()] });
  t.after(() => server.stop().then(() => postgres.stop()));
  await publishAndRace(server);
});

test("and on several nodes, each of which knows the times and the likes", async (t) => {
  const cluster = await Cluster.start();
  t.after(() => cluster.stop());
  const id = await publishAndRace({ ...cluster.front, hostKey: () => cluster.hostKey.slice(1) });
  for (const node of cluster.nodes) {
    assert.equal((await node.json(`works/${id}`)).likes, 5);
    assert.equal((await node.json(`works/${id}/times`)).length, 2);
  }
});
