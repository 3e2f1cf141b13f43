// Upgrades a server of an earlier build, which SANDLOT_BASELINE names, while people draw.

import assert from "node:assert/strict";
import { join } from "node:path";
import { Cluster, key } from "../support/cluster.js";
import { sandlot, startServer, until } from "../support/program.js";
import { Tally } from "../support/tally.js";
import { show } from "./measures.js";

/** The history that both builds wrote plays, and the room can be published and moved on. */
async function check(server, room) {
  const input = Buffer.from(await (await server.api(`rooms/${room}/replay`)).arrayBuffer());
  const { same_rules: sameRules, checksums } = JSON.parse(
    sandlot(["replay", "-", "--json"], { input }).stdout,
  );
  assert.deepEqual([sameRules, checksums.disagreed, checksums.agreed > 0], [true, 0, true]);
  await server.json(`rooms/${room}/publish`, { key, method: "POST", body: { title: room } });
  await server.json(`rooms/${room}/rules`, { key, method: "POST" });
}

async function onSqlite(program) {
  const old = await startServer({ program });
  const tally = new Tally("alpha", key);
  const draws = (cells) => until("cells are laid", () => tally.seenAt.length > cells);
  await tally.join(old);
  await draws(100);
  const stoppedAt = Date.now();
  assert.equal(await old.stop(), 0);
  const server = await startServer({ data: old.data, port: old.port });
  const lost = await tally.join(server, stoppedAt);
  show("On SQLite", `pause ${Date.now() - stoppedAt} ms; lost ${lost.cells} strokes`);
  await draws(200);
  await tally.leave();
  await check(server, "alpha");
  assert.equal(await server.stop(), 0);
}

async function onPostgres(program) {
  const cluster = await Cluster.start({ program });
  const rooms = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot"];
  await cluster.play(rooms);
  const cost = await cluster.suffer(async () => {
    for (const status of await Promise.all(cluster.nodes.map((node) => node.stop())))
      assert.equal(status, 0);
    for (const i of cluster.nodes.keys()) await cluster.startNode(i);
    await cluster.everyRoomGoesOn();
  });
  show(
    "On PostgreSQL, three nodes at once",
    `pause ${cost.pauseMs} ms; lost ${cost.cellsLost} strokes`,
  );
  for (const room of rooms) await check(cluster.nodes[0], room);
  await cluster.everyRoomGoesOn();
  await cluster.stop();
}

export async function benchUpgrade() {
  assert.ok(
    process.env.SANDLOT_BASELINE,
    "SANDLOT_BASELINE must name the folder of an earlier build",
  );
  const program = join(process.env.SANDLOT_BASELINE, "sandlot");
  await onSqlite(program);
  await onPostgres(program);
}
