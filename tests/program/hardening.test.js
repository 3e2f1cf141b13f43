// Limits, origins, headers, logs and metrics, and clients that misbehave.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PlainClient, text } from "../support/plain_client.js";
import {
  onPath,
  sandlot,
  scratchFolder,
  sourceRoot,
  startServer,
  until,
} from "../support/program.js";
import { rawSocket, rogues } from "../support/rogues.js";

const key = "the-secret-of-the-owner";
async function host(t, ...args) {
  const server = await startServer({ args });
  t.after(async () => assert.equal(await server.stop(), 0));
  return server;
}
const metricsOf = async (server) =>
  (await fetch(`${server.url}/metrics`, { headers: { connection: "close" } })).text();
const from = (address) => ({ headers: { "X-Forwarded-For": address } });
const makeRoom = (server, options) =>
  server.api("rooms", { method: "POST", body: { width: 64, height: 64 }, ...options });

test("clients that misbehave are closed, and an honest one plays on", async (t) => {
  const server = await host(t, "--handshake-seconds", "1", "--idle-seconds", "4");
  const honest = await PlainClient.join(server, "busy");
  const sockets = await Promise.all(Object.values(rogues).map((rogue) => rogue(server, "busy")));
  let walls = 0;
  for (const [i, name] of Object.keys(rogues).entries()) {
    // What never reads cannot see its close. The room's own timer for it is tested in netsim/.
    if (name === "never reads") sockets[i].destroy();
    await until(`the one that ${name} is closed`, async () => {
      await honest.build("wall", [walls % 1000, Math.floor(walls++ / 1000)]);
      return sockets[i].destroyed;
    });
  }
  await until("none is left", async () => /^sandlot_players 1$/m.test(await metricsOf(server)));
  assert.deepEqual([honest.closed, honest.notices], [null, []]);
  assert.match(sockets[1].heard, /^HTTP\/1.1 400/);
  assert.match(sockets[4].heard, /^HTTP\/1.1 431/);
});

test("a silent socket is pinged well inside a proxy's usual minute", async (t) => {
  assert.match(sandlot(["serve", "--help"]).stdout, /--idle-seconds \S+=40 /);
  const client = await PlainClient.join(await host(t, "--idle-seconds", "2"), "quiet");
  let pings = 0;
  client.socket.on("ping", () => pings++);
  await until("it has outlived the time-out", () => pings >= 3);
  assert.equal(client.closed, null);
});

test("out of descriptors, the server plays on, and takes connections again afterwards", async (t) => {
  const server = await host(t);
  const player = await PlainClient.join(server, "tight");
  execFileSync("prlimit", [
    "--pid",
    server.pid,
    `--nofile=${readdirSync(`/proc/${server.pid}/fd`).length + 5}:`,
  ]);
  const sockets = await Promise.all(Array.from({ length: 20 }, () => rawSocket(server)));
  await until("it has run out", () => server.printed().includes("cannot accept a connection"));
  await player.build("wall", [0, 0], [9, 9]);
  for (const socket of sockets) socket.destroy();
  assert.equal((await PlainClient.join(server, "tight")).count("wall"), 100);
  assert.equal(server.printed().match(/cannot accept/g).length, 1);
});

test("a classroom behind one address fits the defaults", async (t) => {
  const server = await host(t);
  const pupil = async (i) => {
    const idle = await Promise.all(
      Array.from({ length: 6 }, () => rawSocket(server, "GET /healthz HTTP/1.1\r\n\r\n")),
    );
    const client = await PlainClient.join(server, "class", { key: `the-secret-of-pupil-${i}` });
    const { name } = await (await makeRoom(server)).json();
    const answers = [
      await makeRoom(server),
      await server.api(`rooms/${name}/image.png`),
      await server.api(`rooms/${name}/world.sandlot`),
    ];
    await until("each has an answer", () => idle.every((socket) => socket.heard));
    return [
      client.closed,
      ...answers.map((answer) => answer.ok),
      idle.every((socket) => / 200 /.test(socket.heard)),
    ];
  };
  for (const result of await Promise.all(Array.from({ length: 30 }, (_, i) => pupil(i)))) {
    assert.deepEqual(result, [null, true, true, true, true]);
  }
});

test("each limit gives a clear refusal", async (t) => {
  const limits = {
    players: 2,
    "connections-per-address": 8,
    "new-rooms-per-hour": 2,
    "exports-per-minute": 5,
    "chat-per-minute": 6,
    "commands-per-second": 2,
    "world-width": 512,
    "upload-mb": 1,
    "unpacked-mb": 1,
  };
  const server = await host(
    t,
    "--trusted-proxy",
    "127.0.0.0/8",
    ...Object.entries(limits).flatMap(([name, value]) => [`--max-${name}`, value]),
  );
  const refusal = async (asked) => `${(await asked).status} ${await (await asked).text()}`;
  const owner = await PlainClient.join(server, "small", { key, ...from("192.0.2.1") });
  const guest = await PlainClient.join(server, "small", from("192.0.2.2"));
  assert.equal(owner.width, 512);
  assert.deepEqual((await PlainClient.join(server, "small", from("192.0.2.3"))).closed, {
    code: 4002,
    reason: "the room is full",
  });
  assert.equal(
    (await PlainClient.join(server, "small", { key, ...from("192.0.2.1") })).closed,
    null,
    "an owner gets in",
  );

  for (let i = 0; i < 2; i++) guest.send(8, text("hello"));
  for (let i = 0; i < 20; i++) guest.box("wall", [i, 0]);
  await until("it is told", () => guest.notices.length === 2);
  assert.deepEqual(guest.notices, [
    "That was not sent: you are chatting too fast.",
    "You are drawing too fast.",
  ]);

  // An IPv6 household has a whole /64.
  for (let i = 0; i < 2; i++) assert.ok((await makeRoom(server, from(`2001:db8::${i}`))).ok);
  assert.match(await refusal(makeRoom(server, from("2001:db8::9"))), /^429 too many rooms/);
  assert.match(
    (await PlainClient.join(server, "new", from("2001:db8::9"))).closed.reason,
    /too many rooms/,
  );
  assert.ok((await makeRoom(server, from("2001:db8:0:1::9"))).ok);
  assert.match(
    await refusal(makeRoom(server, { body: { width: 513 } })),
    /^400 width must be from 64 to 512/,
  );
  assert.match(await refusal(makeRoom(server, { body: { title: "x".repeat(20_000) } })), /^413/);

  await owner.build("stone", [0, 1], [511, 575]);
  const big = Buffer.from(await (await server.api("rooms/small/world.sandlot")).arrayBuffer());
  const bomb = Buffer.concat([
    big.subarray(0, 15),
    Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 2]),
    big.subarray(24),
  ]);
  const upload = (body) =>
    refusal(server.api("rooms/small/world.sandlot", { key, method: "PUT", body }));
  assert.match(await upload(new Uint8Array(2 ** 20 + 1)), /^413 an upload is at most 1 MB/);
  assert.match(await upload(bomb), /^400 the world file unpacks to over 1 MB/);
  assert.match(await upload("x"), /^400 /);
  assert.match(await upload("x"), /^429 your address has asked for too much/);

  const crowd = [];
  for (let i = 0; i < 9; i++)
    crowd.push(await PlainClient.connect(`${server.url}/ws/commons`, from("192.0.2.50")));
  assert.deepEqual(await until("the last is refused", () => crowd[8].closed), {
    code: 4002,
    reason: "your address has too many connections open",
  });
  assert.equal((await PlainClient.join(server, "commons", from("192.0.2.51"))).closed, null);
  assert.deepEqual([owner.closed, owner.notices], [null, []]);
});

test("an address has only a few uploads under way, and gets its places back", async (t) => {
  const server = await host(t, "--trusted-proxy", "127.0.0.1");
  await PlainClient.join(server, "mine", { key });
  const upload = (address) =>
    server.api("rooms/mine/world.sandlot", {
      key,
      method: "PUT",
      body: "# = wall\n\n#\n",
      ...from(address),
    });
  const unfinished = [];
  for (let i = 0; i < 6; i++) {
    const socket = await rawSocket(
      server,
      "PUT /api/rooms/mine/world.sandlot HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n",
    );
    await until("it is asked for its body", () => socket.heard.includes("100 Continue"));
    unfinished.push(socket);
  }
  const refused = await upload("192.0.2.1");
  assert.match(`${refused.status} ${await refused.text()}`, /^429 too many uploads are under way/);
  assert.ok((await upload("192.0.2.2")).ok);
  for (const socket of unfinished) socket.destroy();
  await until("there is a place again", async () => (await upload("192.0.2.1")).ok);
});

test("a forwarded address is believed only from a proxy that the host named", async (t) => {
  for (const [args, claims, second] of [
    [[], ["192.0.2.1", "192.0.2.2"], 429],
    [["--trusted-proxy", "10.0.0.0/8"], ["192.0.2.1", "192.0.2.2"], 429],
    [
      ["--trusted-proxy", "10.0.0.0/8,127.0.0.1"],
      ["192.0.2.1, 10.1.1.1", "192.0.2.2, 10.1.1.1"],
      201,
    ],
    [["--trusted-proxy", "127.0.0.1"], ["192.0.2.1, 198.51.100.7", "192.0.2.2, 198.51.100.7"], 429],
  ]) {
    const server = await host(t, "--max-new-rooms-per-hour", "1", ...args);
    assert.equal((await makeRoom(server, from(claims[0]))).status, 201);
    const headers = { ...from(claims[1]).headers, "Sandlot-Node": "guess" };
    assert.equal((await makeRoom(server, { headers })).status, second, String(args));
  }
});

test("another site's page can neither open a socket nor change anything", async (t) => {
  const server = await host(
    t,
    "--public-url",
    "https://sand.example.org/play",
    "--allow-origin",
    "https://viewer.example",
  );
  for (const [origin, allowed] of [
    [server.url, true],
    ["https://sand.example.org", true],
    ["https://viewer.example", true],
    ["https://evil.example", false],
    ["https://sand.example.org.evil.example", false],
    ["http://127.0.0.1:1", false],
    ["null", false],
  ]) {
    assert.equal(
      (await PlainClient.join(server, "commons", { origin })).closed?.code,
      allowed ? undefined : 4007,
      origin,
    );
    assert.equal(
      (await makeRoom(server, { headers: { origin } })).status,
      allowed ? 201 : 403,
      origin,
    );
  }
});

test("every answer has a strict policy, and only a page for watching may be framed", async (t) => {
  const server = await host(t);
  for (const path of [
    "/",
    "/admin?watch",
    "/r/a?watch",
    "/api/rooms",
    "/api/rooms/a/scene.txt",
    "/nothing",
  ]) {
    const { headers } = await fetch(server.url + path);
    const policy = headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'/);
    assert.doesNotMatch(policy, /'unsafe-|\*/);
    assert.equal(policy.includes("frame-ancestors 'none'"), path !== "/r/a?watch", path);
    assert.deepEqual(
      [headers.get("x-content-type-options"), headers.get("referrer-policy")],
      ["nosniff", "same-origin"],
    );
  }
});

test("text cannot forge a line of the log, as text or as JSON", async () => {
  const data = join(scratchFolder(), "a\n2026-01-01T00:00:00Z error forged\u001b[2J");
  for (const format of ["text", "json"]) {
    const server = await startServer({
      data,
      args: ["--log-format", format, "--log-level", "debug"],
    });
    await PlainClient.join(server, "a%0Aforged");
    await server.stop();
    const lines = server.printed().trimEnd().split("\n");
    assert.ok(lines.some((line) => line.includes("u000a2026-01-01")));
    assert.ok(!lines.some((line) => line.startsWith("2026-01-01") || line.includes("\u001b")));
    if (format === "json")
      for (const line of lines)
        assert.deepEqual(Object.keys(JSON.parse(line)), ["time", "level", "message"]);
  }
});

test("the metrics count what happens, name no room, and satisfy promtool", async (t) => {
  const server = await host(t);
  const name = await server.smallRoom({ title: "secret", listed: false, controls: "owner" });
  const player = await PlainClient.join(server, name);
  await player.build("wall", [0, 0]);
  player.send(1, 0, 4);
  player.send(6);
  await until("it is refused", () => player.notices.length > 0);
  for (const series of [
    "tick_seconds_count",
    "tick_lateness_seconds_count",
    'sent_bytes_total{feed="cells"}',
    'resyncs_total{kind="repair"}',
    'refusals_total{reason="forbidden"}',
    'saves_total{result="ok"}',
    "disk_bytes",
  ]) {
    await until(
      `${series} is counted`,
      async () =>
        Number((await metricsOf(server)).split(`\nsandlot_${series} `)[1]?.split("\n")[0]) > 0,
    );
  }
  const input = await until("the player is counted", async () => {
    const all = await metricsOf(server);
    return /^sandlot_players 1$/m.test(all) && all;
  });
  execFileSync(onPath("promtool"), ["check", "metrics"], { input });
  assert.doesNotMatch(input, /secret/);
});

test("a wrong option gets one line that names it", () => {
  for (const [args, why] of [
    [["--prot", "80"], /--prot/],
    [["--max-players", "many"], /--max-players: 'many' is not a whole number/],
    [["--trusted-proxy", "10.0.0.0/33"], /--trusted-proxy: '10.0.0.0\/33' is not/],
    [["--public-url", "sand.example.org"], /--public-url/],
    [["--log-format", "a\nb"], /--log-format/],
    [["--database", "mysql://db"], /--database: it must be/],
  ]) {
    const { status, stderr } = sandlot([
      "serve",
      "--listen",
      "127.0.0.1",
      "--port",
      "0",
      "--data",
      scratchFolder(),
      ...args,
    ]);
    assert.notEqual(status, 0);
    assert.match(stderr, /^sandlot: [^\n]+\n$/);
    assert.match(stderr, why);
  }
  assert.match(
    sandlot(["serve"], { env: { SANDLOT_MAX_PLAYERS: "0" } }).stderr,
    /--max-players: '0'/,
  );
});

test("the manual has every option of serve, with its default", () => {
  const manual = ["hosting", "cluster"]
    .map((page) => readFileSync(join(sourceRoot, `docs/${page}.md`), "utf8"))
    .join("\n");
  const options = [
    ...sandlot(["serve", "--help"]).stdout.matchAll(/^ {2}(--[\w-]+) [^\s=]+(?:=(\S+))?/gm),
  ];
  assert.ok(options.length > 30);
  for (const [, option, usual = ""] of options) {
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${option}`));
    assert.ok(row?.replaceAll(",", "").includes(usual), option);
  }
});

test("rooms, and nothing else, give way to the sockets on a busy machine", async (t) => {
  const server = await host(t);
  for (const room of ["one", "two"]) await PlainClient.join(server, room);
  const threads = readdirSync(`/proc/${server.pid}/task`).map(Number);
  const yielding = threads.filter((thread) => getPriority(thread) > getPriority(server.pid));
  assert.equal(yielding.length, getPriority() < 19 ? 2 : 0);
});
