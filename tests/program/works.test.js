// Published works, signs, areas, films and The Powder Toy's saves, through the API and the commands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, scratchFolder, sourceRoot, startServer, until } from "../support/program.js";
import { releasedPath, secrets, serveReleasedDatabase } from "../support/released.js";
import { startPostgres } from "../support/servers.js";

const maker = "the-secret-of-the-maker";
const stranger = "the-secret-of-a-stranger";
const post = (key, body) => ({ method: "POST", key, body });

async function serve(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

async function refusal(response) {
  const { status } = await response;
  return `${status} ${(await (await response).text()).trim()}`;
}

/** A room in which sand is about to fall past a sign. */
async function roomWithSand(server, plan) {
  const { name } = await server.json("rooms", post(maker, { width: 100, height: 64, ...plan }));
  const body = `s = sand\n\n${"ssss\n".repeat(4)}${"....\n".repeat(50)}`;
  await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key: maker, body });
  await server.json(`rooms/${name}/signs`, post(maker, { x: 5, y: 5, text: "落ちる <b>" }));
  return `rooms/${name}`;
}

test("a work outlives its room, costs none to watch, and is remixed with credit", async (t) => {
  const server = await serve(t, { args: ["--linger-seconds", "0"] });
  const room = await roomWithSand(server, { visibility: "invite-only" });
  assert.match(
    await refusal(server.api(`${room}/publish`, post(stranger, { title: "Mine" }))),
    /^403/,
  );
  assert.equal(
    await refusal(server.api(`${room}/publish`, post(maker, { title: " " }))),
    "400 it needs a title",
  );
  const work = await server.json(
    `${room}/publish`,
    post(maker, { title: "Fall", author: "Ann", listed: true }),
  );
  await server.json(room, { method: "DELETE", key: maker });

  assert.equal((await fetch(`${server.url}/w/${work.id}`)).status, 200);
  const replay = Buffer.from(await (await server.api(`works/${work.id}/replay`)).arrayBuffer());
  assert.match(await (await fetch(`${server.url}/metrics`)).text(), /rooms_loaded 0/);
  const played = JSON.parse(sandlot(["replay", "-", "--json"], { input: replay }).stdout);
  assert.deepEqual([played.ticks, played.checksums], [work.ticks, { agreed: 1, disagreed: 0 }]);

  const { name } = await server.json(
    `works/${work.id}/remix`,
    post(stranger, { ticks: work.ticks }),
  );
  const remix = await server.room(name);
  assert.deepEqual(
    [remix.hash, remix.remix_of],
    [played.hash, { id: work.id, title: "Fall", author: "Ann" }],
  );
  assert.deepEqual(await server.json(`rooms/${name}/signs`), [
    { x: 5, y: 5, kind: "text", text: "落ちる <b>" },
  ]);
  const second = await server.json(`rooms/${name}/publish`, post(stranger, { title: "Fallen" }));
  const credit = async () => (await server.json(`works/${second.id}`)).remix_of;
  assert.equal((await credit()).id, work.id);
  await server.json(`works/${work.id}`, { method: "PATCH", key: maker, body: { listed: false } });
  assert.deepEqual(await credit(), { id: null, title: "Fall", author: "Ann" });

  assert.match(
    await refusal(server.api(`works/${work.id}`, { method: "DELETE", key: stranger })),
    /^403/,
  );
  await server.json(`works/${work.id}`, { method: "DELETE", key: `.${work.owner_key}` });
  for (const path of [
    `w/${work.id}`,
    `api/works/${work.id}/replay`,
    `api/works/${work.id}/picture.png`,
  ])
    assert.equal((await fetch(`${server.url}/${path}`)).status, 404);
  const kept = { id: null, title: "Fall", author: "Ann" };
  assert.deepEqual([await credit(), (await server.room(name)).remix_of], [kept, kept]);

  const third = await server.json(`works/${second.id}/remix`, post(maker, {}));
  await server.json(`works/${second.id}`, { method: "DELETE", key: `.${server.hostKey()}` });
  assert.equal((await server.room(third.name)).remix_of, null, "the host removes its words too");
});

test("a guest publishes from a private room only by its owner's leave, by way of a fork too", async (t) => {
  const first = await startServer();
  const room = await roomWithSand(first, { visibility: "invite-only" });
  const { links } = await first.json(`${room}/settings`, { key: maker });
  const guest = `${stranger}.${links.watch}`;
  const forkOf = async (at, source) =>
    `rooms/${(await at.json(`${source}/fork`, post(guest, { checkpoint: 1 }))).name}`;
  const early = await forkOf(first, await forkOf(first, room));
  await first.stop();

  const server = await serve(t, { data: first.data });
  const words = post(guest, { title: "Leak", listed: true });
  assert.equal(
    await refusal(server.api(`${room}/publish`, words)),
    "403 only the room's owner can publish from it",
  );
  for (const [path, options] of [
    ["publish", words],
    ["class", post(guest, { title: "Leak" })],
    ["fork", post(guest, { checkpoint: 1, listed: true })],
    ["settings", { method: "PATCH", key: guest, body: { visibility: "listed" } }],
  ])
    assert.match(
      await refusal(server.api(`${early}/${path}`, options)),
      /^403 this world was forked/,
    );

  await server.json(`${room}/settings`, {
    method: "PATCH",
    key: maker,
    body: { publishing: "everyone" },
  });
  const direct = await server.json(`${room}/publish`, words);
  const remix = await server.json(`works/${direct.id}/remix`, post(guest, {}));
  await server.json(`rooms/${remix.name}/publish`, words);
  await server.json(`${await forkOf(server, room)}/publish`, words);
  const published = await server.json(`${room}/works`, { key: maker });
  assert.equal(published.length, 3);
  for (const { id } of published)
    await server.json(`works/${id}`, { method: "DELETE", key: `.${links.owner}` });
  assert.deepEqual(await server.json("works"), []);
});

test("whoever takes a deleted room's name has no say over its works", async (t) => {
  const server = await serve(t);
  const room = await roomWithSand(server, { title: "yard" });
  const { id } = await server.json(`${room}/publish`, post(maker, { title: "Kept" }));
  await server.json(room, { method: "DELETE", key: maker });
  assert.equal((await server.json("rooms", post(stranger, { title: "yard" }))).name, "yard");
  assert.deepEqual(await server.json(`${room}/works`, { key: stranger }), []);
  assert.equal((await server.api(`works/${id}`, { method: "DELETE", key: stranger })).status, 403);
});

test("a remix under a given name is made once, and takes nobody else's room", async (t) => {
  const server = await serve(t);
  const plan = { name: "volcano-k3k3k3k3k3k3k3" };
  const made = await server.json("works/volcano/remix", post(maker, plan));
  assert.deepEqual(await server.json("works/volcano/remix", post(maker, plan)), made);
  assert.match(await refusal(server.api("works/volcano/remix", post(stranger, plan))), /^409/);
  assert.match(
    await refusal(server.api("works/volcano/remix", post(stranger, { name: "commons" }))),
    /^400/,
  );
});

test("the gallery has what was listed, until the host removes it or turns listing off", async (t) => {
  const first = await startServer({ args: ["--max-works-per-hour", "3"] });
  const room = await roomWithSand(first);
  const publish = (body) => first.json(`${room}/publish`, post(maker, body));
  const open = await publish({ title: "100% sand", description: "A Dune", listed: true });
  const rude = await publish({ title: "Rude", listed: true });
  await publish({ title: "Secret dune" });
  await assert.rejects(publish({ title: "More" }), /429: too much has been published/);
  const titles = async (server, query, key) =>
    (await server.json(`works?${query}`, { key })).map(({ title }) => title).sort();
  assert.deepEqual(await titles(first, "search=dune"), ["100% sand"]);
  assert.deepEqual(await titles(first, "search=%25"), ["100% sand"]);
  assert.deepEqual(await titles(first, "shelf=mine&search=dune", maker), [
    "100% sand",
    "Secret dune",
  ]);
  assert.deepEqual(await titles(first, "shelf=mine"), []);
  assert.deepEqual(await titles(first, "shelf=starters&search=LAVA"), ["Cave", "Volcano"]);
  await assert.rejects(titles(first, "shelf=all", maker), /403/);
  const host = `.${first.hostKey()}`;
  await first.json(`works/${rude.id}`, { method: "DELETE", key: host });
  assert.deepEqual(await titles(first, "shelf=all", host), ["100% sand", "Secret dune"]);
  await first.stop();

  const closed = await serve(t, { data: first.data, args: ["--gallery", "off"] });
  assert.deepEqual(await titles(closed, ""), []);
  assert.equal((await closed.json(`works/${open.id}`)).title, "100% sand");
});

test("a link's card has a work or a listed room as text, and nothing of a private room", async (t) => {
  const server = await serve(t, { args: ["--public-url", "https://sand.example"] });
  const title = '"><script>{{nonce}}';
  const cardOf = async (path) => {
    const html = await (await fetch(`${server.url}/${path}`)).text();
    return Object.fromEntries(
      [...html.matchAll(/"og:(\w+)" content="([^"]*)"/g)].map((found) => found.slice(1)),
    );
  };
  const escaped = "&quot;&gt;&lt;script&gt;{{nonce}}";
  const listed = await roomWithSand(server, { title });
  const card = await cardOf(listed.replace("rooms", "r"));
  assert.deepEqual(
    [card.title, card.image],
    [escaped, `https://sand.example/api/${listed}/card.png`],
  );
  for (const plan of [
    { visibility: "unlisted" },
    { visibility: "invite-only" },
    { newcomers: false },
  ]) {
    const room = await roomWithSand(server, { title: "Private", ...plan });
    assert.deepEqual(await cardOf(room.replace("rooms", "r")), await cardOf(""));
  }
  const { id } = await server.json(
    `${listed}/publish`,
    post(maker, { title, description: "Words" }),
  );
  const { title: shown, description, image } = await cardOf(`w/${id}`);
  assert.deepEqual(
    [shown, description, image],
    [escaped, "Words", `https://sand.example/api/works/${id}/card.png`],
  );
  const policy = async (path) =>
    (await fetch(`${server.url}/${path}`)).headers.get("Content-Security-Policy");
  assert.match(await policy(`w/${id}`), /frame-ancestors 'none'/);
  assert.doesNotMatch(await policy(`w/${id}?watch`), /frame-ancestors/);
});

test("the release's database migrates, and works and classes go through a backup to PostgreSQL", async (t) => {
  const old = scratchFolder();
  assert.equal(sandlot(["restore", releasedPath("sandlot.db"), "--data", old]).status, 0);
  assert.equal(
    execFileSync("sqlite3", [
      join(old, "sandlot.db"),
      "SELECT value FROM meta WHERE name = 'version'",
    ]).toString(),
    "5\n",
  );

  const server = await serveReleasedDatabase(t);
  const [moment] = (await server.json("rooms/beach/history", { key: secrets.owner })).slice(-1);
  const work = await server.json(
    "rooms/beach/publish",
    post(secrets.owner, { title: "Beach", checkpoint: moment.id, listed: true }),
  );
  const lesson = await server.json("rooms/beach/class", post(secrets.owner, { title: "Tides" }));
  const copy = await server.json(`classes/${lesson.id}/join`, post(stranger, { name: "Bo" }));
  const [file, data] = [join(scratchFolder(), "backup.db"), scratchFolder()];
  const postgres = await startPostgres();
  const database = ["--database", postgres.database()];
  for (const args of [
    ["backup", file, "--data", server.data],
    ["restore", file, "--data", data],
    ["copy", "--data", data, ...database],
  ]) {
    const { status, stderr } = sandlot(args);
    assert.equal(status, 0, stderr);
  }
  const moved = await serve(t, { args: database });
  t.after(() => postgres.stop());
  assert.deepEqual(
    (await moved.json("works?search=BEACH")).map(({ id }) => id),
    [work.id],
  );
  const { name } = await moved.json(`works/${work.id}/remix`, post(stranger, {}));
  assert.equal((await moved.room(name)).rules, "classic");
  assert.deepEqual((await moved.json(`classes/${lesson.id}`, { key: secrets.owner })).copies, [
    { ...copy, players: 0 },
  ]);
});

test("signs read, areas and tools hold against an older client, and both survive a restart", async (t) => {
  const first = await startServer();
  const room = await roomWithSand(first, { controls: "everyone" });
  const name = room.split("/")[1];
  const guest = await PlainClient.join(first, name, { key: stranger, name: "Bo" });
  const { id } = (await first.json(`${room}/people`, { key: maker })).find(
    (person) => person.name === "Bo",
  );
  const areas = [
    { left: 0, top: 0, right: 40, bottom: 64, holder: "" },
    { left: 10, top: 0, right: 20, bottom: 64, holder: id },
  ];
  const putAreas = (list, key = maker) =>
    first.api(`${room}/areas`, { method: "PUT", key, body: JSON.stringify(list) });
  assert.match(await refusal(putAreas(areas, stranger)), /^403/);
  assert.match(await refusal(putAreas([{ ...areas[0], holder: "nobody" }])), /^404/);
  assert.match(await refusal(putAreas([{ left: 9, right: 3 }])), /^400/);
  await putAreas(areas);
  await first.json(`${room}/settings`, {
    method: "PATCH",
    key: maker,
    body: { barred_tools: ["erase"] },
  });
  await first.json(`${room}/pace`, post(stranger, { speed: 4 }));
  await first.json(`${room}/signs`, post(stranger, { x: 12, y: 63, kind: "thermometer" }));
  await first.stop();
  await until("the guest has gone", () => guest.closed);

  const server = await serve(t, { data: first.data });
  const again = await PlainClient.join(server, name, { key: stranger });
  again.box("wall", [30, 60]);
  again.box("empty", [12, 60]);
  await again.build("wall", [12, 61], [13, 63]);
  assert.deepEqual(again.notices, [
    "The owner has protected that area.",
    "The owner does not allow the erase tool here.",
  ]);
  assert.match(
    await refusal(server.api(`${room}/starter`, post(stranger, { starter: "volcano" }))),
    /^403/,
  );
  assert.match(await refusal(server.api(`${room}/signs`, post(stranger, { x: 5, y: 5 }))), /^403/);
  assert.match(
    await refusal(server.api(`${room}/signs`, post(maker, { x: 100, y: 5, text: "x" }))),
    /^400 .*outside/,
  );
  assert.deepEqual(await server.json(`${room}/counts?left=10&right=13&top=62`), {
    empty: 4,
    wall: 2,
  });
  assert.equal((await server.json(`${room}/signs`))[1].celsius, 20);
  assert.equal((await server.room(name)).speed, 4);
});

test("a clip and a time-lapse are GIFs of the size asked for, with frames that move", async (t) => {
  const server = await serve(t);
  const room = await roomWithSand(server);
  await PlainClient.join(server, room.split("/")[1]);
  await until(
    "the sand has landed",
    async () => (await server.json(`${room}/counts?top=58`)).sand === 16,
  );
  for (const path of ["clip.gif?right=50&width=200", "time-lapse.gif?right=50&width=200"]) {
    const gif = Buffer.from(await (await server.api(`${room}/${path}`)).arrayBuffer());
    assert.deepEqual(
      [gif.toString("latin1", 0, 6), gif.readUInt16LE(6), gif.readUInt16LE(8)],
      ["GIF89a", 150, 192],
    );
    assert.ok(gif.toString("latin1").split("\x21\xf9\x04").length > 5);
  }
  assert.match(
    await refusal(server.api(`${room}/clip.gif?seconds=99`)),
    /^400 seconds must be from 1 to 20/,
  );
});

test("sim opens a stamp of The Powder Toy from a file or standard input, and says what stands in", () => {
  const file = join(sourceRoot, "tests/samples/pool.stm");
  const { counts, converted, signs } = JSON.parse(
    sandlot(["sim", file, "--format", "json"]).stdout,
  );
  assert.deepEqual(counts, { water: 256, wall: 256, iron: 10 });
  assert.deepEqual(converted, {
    particles: 266,
    matched: 256,
    replaced: [{ element: "TTAN", by: "iron", cells: 10 }],
    dropped: [],
  });
  assert.equal(signs[0].text, "A pool");
  assert.match(
    sandlot(["sim", "-"], { input: readFileSync(file) }).stderr,
    /TTAN became iron \(10 cells\)/,
  );
  const cut = sandlot(["sim", "-"], { input: readFileSync(file).subarray(0, 60) });
  assert.deepEqual([cut.status, /Powder Toy is damaged/.test(cut.stderr)], [1, true]);
});
