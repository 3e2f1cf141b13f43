// The real server, from outside: its routes, and its socket as another client would use it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { sandlot, startServer, until } from "../support/program.js";

let server;
before(async () => {
  server = await startServer();
});
after(() => server.stop());

const get = (path, options) => fetch(server.url + path, options);

const key = "the-secret-of-one-player";

async function join(t, room) {
  const client = await PlainClient.join(server, room, { key });
  t.after(() => client.socket.terminate());
  return client;
}

test("a client written from the protocol's page draws and follows the world", async (t) => {
  const painter = await join(t, "plain");
  painter.stroke("wall", 2, [100, 400], [300, 450]);
  painter.stroke("sand", 10, [100, 100], [300, 100]);
  await until("the sand rests", () => painter.resting && painter.count("sand") > 0);
  const late = await join(t, "plain");

  const room = await server.room("plain");
  assert.equal(room.asleep, true);
  assert.equal(room.players, 2);
  assert.deepEqual([room.width, room.height], [1024, 576]);
  assert.deepEqual(late.cells, painter.cells);
  assert.deepEqual([painter.hash, late.hash], [room.hash, room.hash]);
  assert.deepEqual(room.counts, { sand: late.count("sand"), wall: late.count("wall") });

  const scene = await (await get("/api/rooms/plain/scene.txt")).text();
  const again = JSON.parse(
    sandlot(["sim", "-", "--ticks", "0", "--format", "json"], { input: scene }).stdout,
  );
  assert.deepEqual(again.counts, room.counts);
  const png = Buffer.from(await (await get("/api/rooms/plain/image.png")).arrayBuffer());
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["PNG", 1024, 576],
  );
});

test("a bad message closes that socket with a reason, and no other", async (t) => {
  const honest = await join(t, "guarded");
  for (const [message, code, reason] of [
    ["hello", 4000, "messages are binary, not text"],
    [new Uint8Array(), 4000, "the message type is cut short"],
    [new Uint8Array(2_000_000), 4000, "the message is too long"],
    [Uint8Array.of(0, 9), 4001, "this end speaks protocol version 1"],
    [Uint8Array.of(1, 0, 4), 4000, "the first message must be a hello"],
  ]) {
    const rogue = await PlainClient.connect(`${server.url}/ws/guarded`);
    rogue.socket.send(message);
    assert.deepEqual(await until("it is closed", () => rogue.closed), { code, reason });
  }
  honest.stroke("wall", 0, [5, 5], [5, 5]);
  await until("the honest client still draws", () => honest.count("wall") === 1);
});

test("a message may come in fragments", async (t) => {
  const client = await join(t, "fragments");
  const stroke = [1, 0, 0, client.materials.indexOf("wall"), 0, 0, 2, 2, 2, 2];
  for (const [i, byte] of stroke.entries()) {
    client.socket.send(Uint8Array.of(byte), { fin: i === stroke.length - 1 });
  }
  await until("it is drawn", () => client.count("wall") === 1);
});

test("a room is made by a visit, not by a question", async () => {
  assert.equal((await get("/api/rooms/fresh")).status, 404);
  assert.equal((await get("/r/Fresh?from=chat")).status, 200);
  assert.deepEqual((await server.room("fresh")).counts, {});
  const names = (await (await get("/api/rooms")).json()).map((room) => room.name);
  assert.ok(names.includes("fresh") && names.includes("commons"));
});

test("a room is made to order, or refused with the reason", async (t) => {
  const own = await startServer();
  t.after(() => own.stop());
  const make = (plan) =>
    fetch(`${own.url}/api/rooms`, { method: "POST", body: JSON.stringify(plan) });
  const names = [];
  for (const listed of [true, true, false]) {
    names.push(
      (await (await make({ title: "Zoë's <b>", width: 2048, height: 1152, listed })).json()).name,
    );
  }
  assert.equal(names[0], "zo-s-b");
  assert.equal(new Set(names).size, 3);
  const { title, width } = await own.room(names[2]);
  assert.deepEqual([title, width], ["Zoë's <b>", 2048]);
  const listed = (await (await fetch(`${own.url}/api/rooms`)).json()).map((room) => room.name);
  assert.deepEqual(
    names.map((name) => listed.includes(name)),
    [true, true, false],
  );

  for (const [plan, why] of [
    [[], /JSON object/],
    [{ height: 1153 }, /height must be from 64 to 1152/],
    [{ width: "wide" }, /width must be a whole number/],
    [{ title: "a\nb" }, /one line/],
    [{ starter: "moon" }, /no such starter/],
  ]) {
    const response = await make(plan);
    assert.equal(response.status, 400);
    assert.match(await response.text(), why);
  }
});

test("a world file opens whole in another room and in sim, and a bad one changes nothing", async (t) => {
  const [from, to] = [await join(t, "saved"), await join(t, "opened")];
  from.stroke("sand", 9, [100, 500], [200, 500]);
  await until("the sand rests", () => from.resting && from.count("sand") > 0);
  const file = Buffer.from(await (await get("/api/rooms/saved/world.sandlot")).arrayBuffer());
  const open = (body, room = "opened") =>
    get(`/api/rooms/${room}/world.sandlot`, {
      method: "PUT",
      body,
      headers: { "Sandlot-Key": key },
    });

  assert.equal((await open(file)).status, 204);
  await until("its players have it", () => to.hash === from.hash);
  const stepped = sandlot(["sim", "-", "--ticks", "9", "--format", "json"], { input: file });
  assert.equal(JSON.parse(stepped.stdout).hash, from.hash);

  const flipped = file.map((byte, i) => (i === 300 ? byte ^ 1 : byte));
  for (const bad of [flipped, file.subarray(0, 200)])
    assert.match(await (await open(bad)).text(), /damaged/);
  assert.match(
    await (await open(file, await server.smallRoom())).text(),
    /1024×576 and this room only 200×120/,
  );
  assert.equal((await server.room("opened")).hash, from.hash);
});

test("a bad room name is refused with the rule", async () => {
  const response = await get("/r/%3Cscript%3E");
  assert.equal(response.status, 404);
  assert.match(await response.text(), /letters, digits/);
  const client = await PlainClient.connect(`${server.url}/ws/${"x".repeat(49)}`);
  assert.equal((await until("it is closed", () => client.closed)).code, 4006);
});

test("the page's files are compressed and cached by their content", async () => {
  const html = await (await get("/")).text();
  const paths = [...html.matchAll(/"\.(\/assets\/[^"]+)"/g)].map((match) => match[1]);
  assert.equal(paths.length, 5);
  for (const path of paths) {
    const accepting = (encodings) => get(path, { headers: { "accept-encoding": encodings } });
    const plain = Buffer.from(await (await accepting("identity")).arrayBuffer());
    for (const [encodings, chosen] of [
      ["gzip, deflate", "gzip"],
      ["gzip, deflate, br", "br"],
    ]) {
      const response = await accepting(encodings);
      assert.equal(response.headers.get("content-encoding"), chosen);
      assert.match(response.headers.get("cache-control"), /immutable/);
      assert.deepEqual(Buffer.from(await response.arrayBuffer()), plain);
    }
  }
});

test("other requests get plain answers", async () => {
  assert.equal(await (await get("/healthz")).text(), "ok\n");
  assert.equal((await get("/healthz", { method: "HEAD" })).status, 200);
  assert.equal((await get("/healthz", { method: "POST", body: "x" })).status, 405);
  assert.equal((await get("/ws/commons")).status, 426);
  assert.equal((await get("/nothing")).status, 404);
});

test("a port in use gets one line", () => {
  const env = { SANDLOT_LISTEN: "127.0.0.1", SANDLOT_PORT: String(server.port) };
  const { status, stderr } = sandlot(["serve"], { env });
  assert.equal(status, 1);
  assert.match(
    stderr,
    /^sandlot: cannot listen on 127.0.0.1 port \d+: Address already in use.*\n$/,
  );
});

test("no thread outlives a server that has stopped", async () => {
  // With a thread left, TSan lingers at exit for this long, which is past the deadline for stopping.
  const TSAN_OPTIONS = `${process.env.TSAN_OPTIONS ?? ""} atexit_sleep_ms=6000`;
  const other = await startServer({ env: { TSAN_OPTIONS } });
  assert.equal(await other.stop(), 0);
  assert.doesNotMatch(other.printed(), /cut short/);
});
