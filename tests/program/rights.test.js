// The law of rights, for routes: under seeded random play by people of every role, nobody changes,
// publishes, withdraws or owns what the model says they may not. SANDLOT_SEEDS=N tries more seeds,
// and SANDLOT_SEED=N only that one.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { startServer } from "../support/program.js";
import { isHost, isInvited, may, owns } from "../support/rights_model.js";
import { moves } from "../support/rights_moves.js";
import { servedRoutes } from "../support/served_routes.js";

const { SANDLOT_SEEDS = 20, SANDLOT_SEED } = process.env;
const roles = "host owner heir drawer watcher stranger muted banned teacher pupil".split(" ");
const routes = Object.keys(moves);
const playsAtOnce = 4;
/** Each seed takes its turn at so many routes, and makes so many of the weighty moves. */
const [routesInTurn, weightyMoves] = [13, 20];
/** The moves that make and unmake things, each as often as it is to be chosen. */
const weighty = Object.entries({
  "POST rooms/*/fork": 5,
  "POST rooms/*/publish": 5,
  "PATCH rooms/*/settings": 4,
  "DELETE works/*": 3,
  "POST works/*/remix": 2,
  "POST rooms/*/class": 1,
  "POST classes/*/join": 1,
  "POST classes/*/pause": 1,
  "POST browser/rooms": 1,
  "GET rooms/*/works": 1,
  "DELETE rooms/*/links/*": 1,
}).flatMap(([route, weight]) => Array(weight).fill(route));

class Play {
  rooms = [];
  works = [];
  log = [];
  draws = 0;

  constructor(server, hostKey, seed, tally) {
    Object.assign(this, { server, hostKey, seed, tally, tag: `seed${seed}x` });
    const person = (name) => ({ name, secret: `the-secret-of-${name}-${seed}`, keys: new Set() });
    this.people = Object.fromEntries(roles.map((name) => [name, person(name)]));
  }

  random() {
    const hash = createHash("sha256")
      .update(`${this.seed} ${this.draws++}`)
      .digest();
    return hash.readUInt32BE() / 2 ** 32;
  }
  chance = (share) => this.random() < share;
  pick = (list) => list[Math.floor(this.random() * list.length)];

  /** Often one of their own, or the newest, so that one thing is made from another. */
  someRoom(who) {
    const own = this.rooms.filter((room) => room.maker === who || room.pupil === who);
    if (own.length > 0 && this.chance(0.6)) return this.chance(0.6) ? own.at(-1) : this.pick(own);
    return this.pick(this.rooms);
  }
  someWork = (isClass) => this.pick(this.works.filter((work) => !isClass || work.isClass));

  /** As a page does, it shows only the keys that have to do with the request. */
  credentials(who, { room, work }) {
    const rooms = room ? [room] : work ? [work.room, ...work.sources] : [];
    const wanted = rooms.flatMap(({ links, revoked }) =>
      room ? [...Object.values(links), ...revoked] : [links.owner],
    );
    const keys = new Set([work?.key, ...wanted].filter((key) => who.keys.has(key)));
    return [who.secret, ...(isHost(who) ? [this.hostKey] : keys)].join(".");
  }
  asHost = (path, options) => this.server.json(path, { key: `.${this.hostKey}`, ...options });

  /** Puts a new room in the model, and hands out its links. */
  async add(room) {
    const { links } = await this.asHost(`rooms/${room.name}/settings`);
    assert.equal(links.owner, room.links.owner);
    this.rooms.push(Object.assign(room, { links, revoked: Object.values(links) }));
    const { heir, drawer, watcher, muted, banned } = this.people;
    if (room.lesson === null && this.chance(0.5)) heir.keys.add(links.owner);
    for (const guest of [drawer, muted, banned]) guest.keys.add(links.draw);
    watcher.keys.add(links.watch);
  }
  async noteUnseating(room) {
    room.maker = null;
    room.links.owner = (await this.asHost(`rooms/${room.name}/settings`)).links.owner;
  }

  /** All that a request about this room or work, or else the first course, could change. */
  async stateOf({ room, work }) {
    if (!room && !work) return this.asHost("works/first-steps/times");
    if (work) {
      const { copies, ...lesson } = work.isClass ? await this.asHost(`classes/${work.id}`) : {};
      return [await this.asHost(`works/${work.id}`), lesson, copies?.length];
    }
    const [{ counts, paused, speed, rules }, ...rest] = await Promise.all(
      ["", "/settings", "/signs", "/works"].map((part) => this.asHost(`rooms/${room.name}${part}`)),
    );
    return [counts, paused, speed, rules, ...rest];
  }

  async move(route, who, target) {
    const move = moves[route](this, who, target);
    const { parts = [], query = "", body, allowed, gone, also = [] } = move;
    const [method, pattern] = route.split(" ");
    const rest = [...parts];
    const path = pattern.replaceAll("*", () => rest.shift()) + query;
    const watched = !allowed && !gone && method !== "GET";
    const before = watched && (await this.stateOf(move));

    const key = this.credentials(who, move);
    const response = await this.server.api(path, { method, key, body });
    const text = await response.text();
    this.log.push(
      `${who.name}: ${method} ${path} ${JSON.stringify(body ?? "")} ${response.status}`,
    );
    if (gone) return assert.equal(response.status, 404, text);
    this.tally.add(`${route} ${allowed}`);
    if (!allowed) {
      assert.equal(response.status, 403, "the model forbids this");
      if (watched) assert.deepEqual(await this.stateOf(move), before);
      return;
    }
    assert.ok(response.ok || also.includes(response.status), `the model allows this: ${text}`);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    if (response.ok) await move.done?.(isJson ? JSON.parse(text) : null);
  }

  /** The room's socket gives the role that the model does, and makes no deleted room again. */
  async comeBack(who, room) {
    this.log.push(`${who.name}: comes back to ${room.name}`);
    const key = this.credentials(who, { room });
    const client = await PlainClient.join(this.server, `${room.name}?again=1`, { key });
    const role = owns(who, room) ? "owner" : isInvited(who, room) ? "drawer" : "watcher";
    const expected = room.deleted ? 4008 : may(who, room, "see") ? role : 4007;
    assert.equal(client.closed?.code ?? client.role, expected);
    await client.leave();
  }

  /** A room with a muted and a banned guest, and a work and a class with one pupil. */
  async setUp() {
    const { owner, drawer, muted, banned, teacher, pupil } = this.people;
    await this.move("POST rooms", owner);
    const [room] = this.rooms;
    for (const guest of [drawer, muted, banned]) await this.move("POST rooms/*/signs", guest, room);
    const known = await this.asHost(`rooms/${room.name}/people`);
    // The one who came last is first.
    [banned.id, muted.id, drawer.id] = known.map(({ id }) => id);
    await this.asHost(`rooms/${room.name}/people/${muted.id}/mute`, { method: "POST" });
    await this.asHost(`rooms/${room.name}/people/${banned.id}/ban`, { method: "POST" });
    room.muted.add(muted);
    room.banned.add(banned);
    await this.move("POST rooms/*/publish", owner, room);
    await this.move("POST rooms", teacher);
    await this.move("POST rooms/*/class", teacher, this.rooms[1]);
    await this.move("POST classes/*/join", pupil);
  }

  async run() {
    await this.setUp();
    const people = Object.values(this.people);
    const inTurn = Array.from(
      { length: routesInTurn },
      (_, i) => routes[(this.seed * routesInTurn + i) % routes.length],
    );
    const chosen = Array.from({ length: weightyMoves }, () => this.pick(weighty));
    const shuffled = [...inTurn, ...chosen].map((route) => [this.random(), route]);
    for (const [, route] of shuffled.sort(([a], [b]) => a - b)) {
      const maker = this.pick(this.rooms.slice(-2)).maker;
      await this.move(route, maker && this.chance(0.35) ? maker : this.pick(people));
    }

    for (const room of this.rooms.filter(({ deleted }) => !deleted)) {
      const stored = await this.asHost(`rooms/${room.name}/settings`);
      for (const field of "links visibility controls publishing locked closed materials".split(" "))
        assert.deepEqual(stored[field], room[field], `${field} of ${room.name}`);
    }
    await this.comeBack(this.pick(people), this.pick(this.rooms));
    for (const room of this.rooms) await this.move("DELETE rooms/*", this.people.host, room);
    await this.comeBack(this.pick(people), this.rooms[0]);
  }
}

test("there is a move for every route that the server has", () => {
  assert.deepEqual(
    servedRoutes()
      .map(({ method, path }) => `${method} ${path}`)
      .sort(),
    [...routes].sort(),
  );
});

test("under random play, every route does what the model allows and nothing else", async (t) => {
  const limits = ["exports-per-minute", "new-rooms-per-hour", "works-per-hour"];
  const unlimited = limits.flatMap((name) => [`--max-${name}`, "100000"]);
  // Rooms are unloaded whenever they can be, so rights must also survive being stored.
  const server = await startServer({ args: [...unlimited, "--linger-seconds", "0"] });
  t.after(() => server.stop());
  const hostKey = server.hostKey();
  const seeds = SANDLOT_SEED ? [Number(SANDLOT_SEED)] : [...Array(Number(SANDLOT_SEEDS)).keys()];
  const enoughForEveryRoute = seeds.length * routesInTurn >= 2 * routes.length;
  const tally = new Set();
  let requests = 0;
  const playOn = async () => {
    while (seeds.length > 0) {
      const play = new Play(server, hostKey, seeds.shift(), tally);
      await play.run().catch((error) => {
        seeds.length = 0;
        throw new Error(`SANDLOT_SEED=${play.seed}\n${play.log.join("\n")}\n${error.message}`);
      });
      requests += play.log.length;
    }
  };
  await Promise.all(Array.from({ length: playsAtOnce }, playOn));
  const tried = (allowed) => routes.filter((route) => tally.has(`${route} ${allowed}`));
  t.diagnostic(
    `${requests} moves; ${tried(true).length} routes allowed, ${tried(false).length} refused`,
  );
  if (enoughForEveryRoute)
    assert.equal(new Set([...tried(true), ...tried(false)]).size, routes.length);
});
