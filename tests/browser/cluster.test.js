// Three nodes, HAProxy and PostgreSQL, under bots and a browser. `./run bench cluster` times the same.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  agreed,
  connected,
  count,
  draw,
  launchChromium,
  openPage,
  press,
  shows,
  stateOf,
} from "../support/browser.js";
import { Cluster, events, key } from "../support/cluster.js";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, until } from "../support/program.js";

const rooms = ["alpha", "bravo", "charlie", "delta"];
let browser;
let cluster;
before(async () => {
  cluster = await Cluster.start();
  browser = await launchChromium();
  await cluster.play(rooms);
});
after(() => Promise.all([browser?.close(), cluster?.stop()]));

test("whichever node they reach, players meet in one room, under one owner", async () => {
  const { nodes } = cluster;
  const { name } = await nodes[0].json("rooms", { key, method: "POST", body: { title: "Shared" } });
  const players = await Promise.all(
    nodes.map((node, i) =>
      PlainClient.join(node, name, {
        key: `the-secret-of-player-${i}`,
        name: `${i}`,
        headers: { "X-Forwarded-For": `192.0.2.${i}` },
      }),
    ),
  );
  for (const [i, player] of players.entries()) player.box("wall", [i, 0]);
  await until("each has all three", () => players.every((player) => player.count("wall") === 3));

  const pictures = new Set();
  for (const node of nodes) {
    await until("it is listed", async () =>
      (await node.json("rooms")).some((room) => room.title === "Shared" && room.players === 3),
    );
    pictures.add(
      Buffer.from(await (await node.api(`rooms/${name}/thumbnail.png`)).arrayBuffer()).toString(
        "hex",
      ),
    );
    assert.equal((await node.json(`rooms/${name}/settings`, { key })).title, "Shared");
  }
  assert.equal(pictures.size, 1);

  const { id } = (await nodes[1].json(`rooms/${name}/people`, { key })).find(
    (person) => person.name === "2",
  );
  await nodes[1].json(`rooms/${name}/people/${id}/ban-address`, { key, method: "POST" });
  for (const node of nodes) {
    const banned = await PlainClient.join(node, name, {
      headers: { "X-Forwarded-For": "192.0.2.2" },
    });
    assert.equal(banned.closed.reason, "you are banned from this room");
  }
  assert.deepEqual(
    players.map((player) => player.closed?.code),
    [undefined, undefined, 4007],
  );
});

test("a write under a lease that has passed to another node is refused", async () => {
  const [old, heir] = cluster.nodes;
  const player = await PlainClient.join(old, "fenced", { key });
  await player.build("wall", [0, 0]);
  await old.json("rooms/fenced/history");
  // As if it had been frozen: it still believes in its lease, and takes the next stroke.
  cluster.postgres.sql(
    cluster.database,
    "UPDATE leases SET epoch = nextval('lease_epochs'), node = 'gone', expires = '2000-01-01' WHERE room = 'fenced';",
  );
  player.box("wood", [1, 0]);
  assert.equal((await until("its players are sent on", () => player.closed)).code, 4009);
  const again = await PlainClient.join(heir, "fenced", { key });
  assert.deepEqual([again.count("wall"), again.count("wood")], [1, 0]);
  assert.equal((await old.room("fenced")).hash, again.hash);
});

test("what a page did just before its node was killed is there, once, on the next", async (t) => {
  const url = `${cluster.front.url}/r/failover`;
  const page = await openPage(t, browser, url);
  await press(page, "People and chat");
  const victim = await cluster.ownerOf("failover");
  await draw(page, "glass", 0, [400, 280], [409, 280]);
  await draw(page, "wood", 0, [400, 290], [409, 290]);
  await page.getByLabel("Message").fill("last words");
  await page.keyboard.press("Enter");
  await press(page, "Undo");
  await draw(page, "wall", 0, [400, 300], [420, 300], [439, 300]);
  const node = cluster.nodes[victim];
  await until("the node has it", async () => (await node.room("failover")).counts.wall === 40);
  await node.stop("SIGKILL");
  await until("the page has noticed", async () => !(await stateOf(page)).connected);
  await connected(page);
  await cluster.startNode(victim);
  await cluster.everyRoomGoesOn();

  const { counts } = await agreed(cluster.nodes[0], "failover", [page]);
  assert.deepEqual(counts, { glass: 10, wall: 40 });
  const newcomer = await PlainClient.join(cluster.nodes[0], "failover", { key });
  assert.deepEqual(newcomer.lines, ["last words"]);
});

for (const [i, [name, event]] of Object.entries(events).entries()) {
  test(name, async (t) => {
    const page = await openPage(t, browser, `${cluster.front.url}/r/alpha`);
    const y = 100 + 40 * i;
    await draw(page, "iron", 2, [100, y], [120, y]);
    await until(
      "the stroke is saved",
      async () =>
        cluster.tallies[0].client.count("iron") === (await count(page, "iron")) &&
        (await count(page, "iron")) > 0,
    );
    await cluster.nodes[0].json("rooms/alpha/history");

    const cost = await cluster.suffer(() => event(cluster, "alpha"));
    t.diagnostic(JSON.stringify(cost));
    if (/kill|frozen/.test(name)) assert.ok(cost.returns > 0 && cost.lostMs <= 1000);
    else assert.equal(cost.cellsLost, 0);

    await connected(page);
    await shows(page, 110, y, "iron");
    await draw(page, "glass", 2, [200, y], [220, y]);
    await until(
      "they are in one room",
      () => cluster.tallies[0].client.cells[y * 1024 + 210] !== 0,
    );

    // A room that had forked would have two stories in its journal.
    for (const room of rooms) {
      const input = Buffer.from(
        await (await fetch(`${cluster.front.url}/api/rooms/${room}/replay`)).arrayBuffer(),
      );
      const report = JSON.parse(sandlot(["replay", "-", "--json"], { input }).stdout);
      assert.ok(report.checksums.agreed > 0 && report.checksums.disagreed === 0, room);
    }
  });
}
