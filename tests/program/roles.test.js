// Every command and every route of a room, against every role.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PlainClient, text } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";
import { servedRoutes } from "../support/served_routes.js";

const secret = (name) => `the-secret-of-the-${name}`;
const maker = { key: secret("maker") };
const unlimited = ["exports-per-minute", "new-rooms-per-hour", "works-per-hour"].flatMap((name) => [
  `--max-${name}`,
  "100000",
]);
let server;
let hostKey;
before(async () => {
  server = await startServer({ args: ["--trusted-proxy", "127.0.0.1", ...unlimited] });
  hostKey = server.hostKey();
});
after(() => server.stop());

/** An invite-only room with a wall in it, and what the table's rows need to set a role up. */
async function newRoom() {
  const body = { width: 64, height: 64, visibility: "invite-only" };
  const { name } = await server.json("rooms", { ...maker, method: "POST", body });
  const call = (method, path, body) =>
    server.json(`rooms/${name}/${path}`, { ...maker, method, body });
  const { links } = await call("GET", "settings");
  const victim = await PlainClient.join(server, name, {
    key: `${secret("victim")}.${links.draw}`,
    name: "victim",
  });
  await victim.build("wall", [0, 0]);
  const idOf = async (who) =>
    (await call("GET", "people")).find((person) => person.name === who).id;
  const guest = {
    key: `${secret("guest")}.${links.draw}`,
    headers: { "X-Forwarded-For": "192.0.2.9" },
  };
  return {
    name,
    links,
    call,
    victim,
    guest,
    idOf,
    async set(settings) {
      await call("PATCH", "settings", settings);
      return guest;
    },
    async dealWithGuest(action) {
      await PlainClient.join(server, name, { ...guest, name: "guest" });
      await call("POST", `people/${await idOf("guest")}/${action}`);
      return guest;
    },
  };
}

const all = "see chat draw control manage publish";
/** Each role: what it may do, and how someone comes to have it. */
const roles = {
  host: [all, () => ({ key: `${secret("host")}.${hostKey}` })],
  maker: [all, () => maker],
  "maker, with drawing locked": [
    all,
    (room) => room.set({ locked: true, materials: [] }).then(() => maker),
  ],
  "owner's link": [all, ({ links }) => ({ key: `${secret("heir")}.${links.owner}` })],
  "link to draw": ["see chat draw", (room) => room.guest],
  "link to draw, controls open": [
    "see chat draw control",
    (room) => room.set({ controls: "everyone" }),
  ],
  "link to draw, drawing locked": [
    "see chat",
    (room) => room.set({ locked: true, controls: "everyone" }),
  ],
  "link to watch": [
    "see chat",
    (room) =>
      room
        .set({ controls: "everyone" })
        .then(() => ({ key: `${secret("viewer")}.${room.links.watch}` })),
  ],
  "link to watch, publishing open": [
    "see chat publish",
    (room) =>
      room
        .set({ publishing: "everyone" })
        .then(() => ({ key: `${secret("viewer")}.${room.links.watch}` })),
  ],
  "stranger in a listed room": [
    "see chat draw publish",
    (room) => room.set({ visibility: "listed" }).then(() => ({})),
  ],
  muted: ["see draw", (room) => room.dealWithGuest("mute")],
  "stranger in an unlisted room": [
    "see chat draw",
    (room) => room.set({ visibility: "unlisted" }).then(() => ({})),
  ],
  stranger: ["", () => ({ key: secret("stranger") })],
  "no secret": ["", () => ({})],
  "another room's owner": [
    "",
    async () => ({ key: `${secret("rival")}.${(await newRoom()).links.owner}` }),
  ],
  "revoked link to draw": ["", (room) => room.call("DELETE", "links/draw").then(() => room.guest)],
  "revoked link to watch": [
    "",
    (room) => room.call("DELETE", "links/watch").then(() => ({ key: `.${room.links.watch}` })),
  ],
  "revoked owner's link": [
    "",
    (room) => room.call("DELETE", "links/owner").then(() => ({ key: `.${room.links.owner}` })),
  ],
  kicked: ["", (room) => room.dealWithGuest("kick")],
  banned: ["", (room) => room.dealWithGuest("ban")],
  "new player at a banned address": [
    "",
    async (room) => ({
      ...(await room.dealWithGuest("ban-address")),
      key: `${secret("twin")}.${room.links.draw}`,
    }),
  ],
  "newcomer, shut out": ["", (room) => room.set({ newcomers: false })],
  "regular, with newcomers shut out": [
    "see chat draw",
    (room) => room.dealWithGuest("unmute").then(() => room.set({ newcomers: false })),
  ],
  "maker of a closed room": [
    "",
    ({ name }) =>
      server
        .json(`rooms/${name}/settings`, {
          key: `.${hostKey}`,
          method: "PATCH",
          body: { closed: true },
        })
        .then(() => maker),
  ],
};

/** In an order in which each leaves the next something to do. */
const routes = [
  ["see", "GET", ""],
  ...[
    "thumbnail.png",
    "card.png",
    "scene.txt",
    "image.png",
    "world.sandlot",
    "history",
    "history/1",
    "replay",
    "pack",
    "materials",
    "discoveries",
    "signs",
    "counts",
    "characters",
    "course",
    "clip.gif",
    "time-lapse.gif",
    "clip.gif/progress",
    "time-lapse.gif/progress",
  ].map((path) => ["see", "GET", `/${path}`]),
  ["see", "POST", "/fork", { checkpoint: 1 }],
  ["", "POST", "/check-key", { key: "no-such-key" }],
  ["draw chat", "POST", "/history", { label: "x" }],
  ["draw chat", "POST", "/signs", { x: 1, y: 1, text: "x" }],
  ["publish", "POST", "/publish", { title: "x" }],
  ["manage", "GET", "/works"],
  ["manage", "POST", "/class", { title: "x" }],
  // The room is no pupil's copy, so one who has the right gets as far as being told so.
  ["control", "POST", "/start-again", undefined, 409],
  ["chat", "PATCH", "/pupil", { name: "x" }, 409],
  ["manage", "PUT", "/course", {}],
  // The room has no goal.
  ["manage", "POST", "/run", undefined, 409],
  ["manage", "DELETE", "/run"],
  ["manage", "PUT", "/areas", "[]"],
  ["manage", "PUT", "/pack/trial", "\n"],
  ["manage", "PUT", "/pack", "\n"],
  ["control", "POST", "/pace", { speed: 1 }],
  ["control", "PUT", "/world.sandlot", "# = wall\n\n#\n"],
  ["control", "POST", "/starter", { starter: "hourglass" }],
  ["control", "POST", "/restore", { checkpoint: 1 }],
  ["manage", "POST", "/rules"],
  ["manage", "DELETE", "/history/1"],
  ["manage", "GET", "/settings"],
  ["manage", "PATCH", "/settings", { title: "x" }],
  ["manage", "DELETE", "/links/watch"],
  ["manage", "GET", "/people"],
  ["manage", "POST", "/removals/VICTIM/preview", { method: "cells" }],
  ["manage", "GET", "/removals/VICTIM/preview.png"],
  ["manage", "POST", "/removals/VICTIM/apply"],
  ["manage", "POST", "/removals/VICTIM/take-back"],
  ...["mute", "unmute", "remove-work", "kick", "ban", "unban"].map((action) => [
    "manage",
    "POST",
    `/people/VICTIM/${action}`,
  ]),
  ["manage", "DELETE", ""],
];

const walls = (status) => status.counts.wall ?? 0;
/** Each message, and how to tell from the room's status before and after that it was obeyed. */
const commands = (wall) => [
  ["draw", "stroke", [1, 0, 0, wall, 0, 0, 10, 10, 10, 10], (a, b) => walls(b) === walls(a) + 1],
  ["draw", "drag", [1, 0, 1, 2, 0], (a, b) => walls(b) === walls(a) + 1],
  [
    "draw",
    "shape",
    [1, 0, 7, 1, 0, wall, 0, 0, 20, 20, 20, 20],
    (a, b) => walls(b) === walls(a) + 1,
  ],
  [
    "draw",
    "paste",
    [1, 0, 8, 30, 30, 1, 1, 0, 6, 1, 0, 1, 1, wall, 0],
    (a, b) => walls(b) === walls(a) + 1,
  ],
  ["draw", "undo", [1, 0, 9], (a, b) => walls(b) < walls(a)],
  ["draw", "redo", [1, 0, 10], (a, b) => walls(b) > walls(a)],
  ["control", "single step", [1, 0, 6], (_, b) => b.paused],
  ["control", "proposed play", [13, 5, 0], (a, b) => a.paused && !b.paused],
  ["control", "pause", [1, 0, 5, 1], (_, b) => b.paused],
  ["control", "clear", [1, 0, 4], (_, b) => walls(b) === 0],
];

for (const [role, [may, become]] of Object.entries(roles)) {
  test(`${role}: ${may || "nothing"}`, async () => {
    const room = await newRoom();
    const victim = await room.idOf("victim");
    const who = await become(room);
    const status = () => server.json(`rooms/${room.name}`, { key: `.${hostKey}` });

    const client = await PlainClient.join(server, room.name, who);
    assert.equal(client.closed?.code, may.includes("see") ? undefined : 4007);
    assert.equal(
      client.materials === undefined,
      !may.includes("see"),
      "only one who may see is welcomed",
    );
    let inputs = 0;
    for (const [right, name, bytes, obeyed] of client.closed
      ? []
      : commands(client.materials.indexOf("wall"))) {
      const before = await status();
      client.send(bytes);
      // An input that changes nothing comes behind it, to show when the room has dealt with it.
      client.send(1, 0, 1, 0, 0);
      inputs += bytes[0] === 1 ? 2 : 1;
      await until(`the room has dealt with the ${name}`, () => client.applied === inputs);
      assert.equal(obeyed(before, await status()), may.includes(right), name);
    }
    if (!client.closed) {
      client.send(8, text("hello"));
      client.send(4, 1);
      await until("the room has answered", () => client.pong === 1);
      assert.equal(client.lines.includes("hello"), may.includes("chat"), "chat");
    }

    for (const [right, method, path, body, ifAllowed] of routes) {
      const response = await server.api(`rooms/${room.name}${path.replace("VICTIM", victim)}`, {
        ...who,
        method,
        body,
      });
      const said = `${method} ${path} gave ${response.status}: ${(await response.text()).slice(0, 80)}`;
      const allowed = right.split(" ").every((one) => may.includes(one));
      const passed = ifAllowed ? response.status === ifAllowed : response.ok;
      assert.ok(allowed ? passed : response.status === 403, said);
    }
    assert.equal((await server.api("admin/rooms", who)).status, role === "host" ? 200 : 403);
  });
}

test("the table has every route that the server has", () => {
  const served = servedRoutes().filter(({ path }) => path.startsWith("rooms/*"));
  assert.ok(served.length > 15);
  for (const { method, path } of served) {
    const form = new RegExp(`^${path.slice("rooms/*".length).replaceAll("*", "[^/]+")}$`);
    assert.ok(
      routes.some((route) => route[1] === method && form.test(route[2])),
      `${method} ${path}`,
    );
  }
});

test("no client can make the room's own commands", async () => {
  const room = await newRoom();
  for (const command of [[3], [11], [12, 0], [13], [14, 2], [15, 2], [37, 0]]) {
    for (const message of [[1, 0], [13]]) {
      const client = await PlainClient.join(server, room.name, maker);
      client.send(message, command);
      assert.equal((await until("it is closed", () => client.closed)).code, 4000);
    }
  }
});

test("a change of settings reaches those who are in the room already", async () => {
  const room = await newRoom();
  const guest = await PlainClient.join(server, room.name, room.guest);
  await room.set({ materials: ["sand"], controls: "everyone" });
  guest.box("wood", [5, 5]);
  await until("it is refused", () => guest.notices.includes("The owner does not allow wood here."));
  guest.send(1, 0, 8, 30, 30, 1, 1, 0, 6, 1, 0, 1, 1, guest.materials.indexOf("iron"), 0);
  await until("so is a paste", () => guest.notices.includes("The owner does not allow iron here."));
  const load = await server.api(`rooms/${room.name}/world.sandlot`, {
    ...room.guest,
    method: "PUT",
    body: "w = wood\n\nw\n",
  });
  assert.equal(load.status, 403);
  await guest.build("sand", [9, 63]);
  await room.call("DELETE", "links/draw");
  assert.equal((await until("it is sent away", () => guest.closed)).code, 4007);
});

test("a private room is in no list, and its thumbnail is private while it is unloaded too", async (t) => {
  const own = await startServer({ args: ["--linger-seconds", "0"] });
  t.after(() => own.stop());
  const name = await own.smallRoom({ title: "hidden", visibility: "invite-only" });
  await until("it is unloaded", async () =>
    /^sandlot_rooms_loaded 0/m.test(await (await fetch(`${own.url}/metrics`)).text()),
  );
  assert.equal((await own.api(`rooms/${name}/thumbnail.png`)).status, 403);
  assert.deepEqual(
    (await own.json("rooms")).map((room) => room.name),
    ["commons"],
  );
});

test("the first to come owns a new room, but nobody owns commons, where loading goes to a vote", async () => {
  const [first, second] = [
    await PlainClient.join(server, "fresh"),
    await PlainClient.join(server, "fresh"),
  ];
  assert.deepEqual([first.role, second.role], ["owner", "drawer"]);

  const [asker, voter] = [
    await PlainClient.join(server, "commons", maker),
    await PlainClient.join(server, "commons"),
  ];
  assert.equal(asker.role, "drawer");
  const load = await server.api("rooms/commons/world.sandlot", {
    ...maker,
    method: "PUT",
    body: "# = wall\n\n##\n",
  });
  assert.deepEqual([load.status, (await server.room("commons")).counts], [202, {}]);
  voter.send(14, await until("there is a poll", () => voter.poll), 1);
  await until("it has passed", () => asker.count("wall") === 2);
});
