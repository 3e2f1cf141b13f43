// A move for each route of the API. Given a play and who makes it, a move says what to send, whether
// the model allows it, and what the model must then believe.

import assert from "node:assert/strict";
import {
  cameFrom,
  inherited,
  isHost,
  isListed,
  made,
  may,
  mayWithdraw,
  newRoom,
  owns,
} from "./rights_model.js";

const small = { width: 64, height: 64 };
const visibilities = ["listed", "unlisted", "invite-only"];
const publishings = ["if-listed", "owner", "everyone"];
const names = (list, field = "name") => list.map((item) => item[field]).sort();

/** For a route that anyone may call. */
const open = (more) => (play, who) => ({ allowed: true, ...more?.(play, who) });

/** For a route of a room. `also` has the statuses by which it may decline one who has the right. */
const inRoom =
  (right, more = {}) =>
  (play, who, room = play.someRoom(who)) => {
    const { parts = [], ...rest } = typeof more === "function" ? more(play, who, room) : more;
    const allowed = right === null || may(who, room, right);
    return {
      ...rest,
      room,
      gone: room.deleted && right !== null,
      parts: [room.name, ...parts],
      allowed: allowed && (rest.allowed ?? true),
    };
  };

const onWork =
  (more, isClass) =>
  (play, who, work = play.someWork(isClass)) => ({
    work,
    gone: work.withdrawn,
    parts: [work.id],
    allowed: true,
    ...more?.(play, who, work),
  });
const byTeacher = (more) =>
  onWork((play, who, work) => ({ allowed: made(who, work), ...more?.(play, work) }), true);

const onPerson = (body) =>
  inRoom("manage", (play) => ({ parts: [play.people.drawer.id], body, also: [404, 409] }));

const moment = { checkpoint: 1, ticks: 0 };

const publication = (isClass) => (play, who, room) => {
  const listed = !isClass && play.chance(0.5);
  return {
    body: { title: play.tag, ...(listed && { listed }), ...(play.chance(0.3) && moment) },
    done({ id, owner_key: key }) {
      const { sources, forbidden } = inherited(who, room);
      const work = { id, key, maker: who, room, sources, listed, isClass, withdrawn: false };
      if (isClass) Object.assign(work, { forbidden, materials: room.materials, paused: false });
      play.works.push(work);
    },
  };
};

const inClass = (room) => room.lesson?.withdrawn === false;
const copiesOf = (play, lesson) =>
  play.rooms.filter((room) => room.lesson === lesson && !room.deleted);
function setPaused(play, lesson, paused) {
  lesson.paused = paused;
  for (const copy of copiesOf(play, lesson)) if (!copy.closed) copy.held = paused;
}

/** Whether the owner of a room may give it this visibility. */
const mayShow = (who, room, visibility) =>
  isHost(who) || !room.forbidden || visibility !== "listed" || room.visibility === "listed";

export const moves = {
  "GET server": open(),
  "GET starters/*/thumbnail.png": open(() => ({ parts: ["hourglass"] })),
  "GET starters/*/icon.png": open(() => ({ parts: ["hourglass"] })),
  "GET admin/rooms": (_, who) => ({ allowed: isHost(who) }),
  "GET admin/reports": (_, who) => ({ allowed: isHost(who) }),
  "DELETE admin/reports/*": (_, who) => ({ allowed: isHost(who), parts: ["first-steps"] }),
  "GET browser/backup": open(),
  "POST browser/backup": open(() => ({ body: { backup: "1.x" } })),
  "POST browser/rooms": open((play, who) => ({
    body: {},
    done(list) {
      const theirs = play.rooms.filter((r) => r.maker === who && !r.deleted && !inClass(r));
      assert.deepEqual(names(list), names(theirs));
    },
  })),
  "GET rooms": open((play) => ({
    done(list) {
      const shown = play.rooms.filter((room) => names(list).includes(room.name));
      assert.deepEqual(names(shown.filter((room) => room.deleted || !isListed(room))), []);
    },
  })),
  "POST rooms": open((play, who) => {
    const choices = {
      visibility: play.pick(visibilities),
      controls: play.pick(["owner", "everyone"]),
      publishing: play.pick(["if-listed", ...publishings]),
      materials: play.pick([null, ["wall"]]),
    };
    return {
      body: { ...small, ...choices },
      done: ({ name, owner_key }) => play.add(newRoom(name, who, owner_key, choices)),
    };
  }),

  "GET packs": open(() => ({})),
  "GET works": open((play) => ({
    query: `?search=${play.tag}`,
    done(list) {
      const listed = play.works.filter((work) => work.listed && !work.withdrawn);
      assert.deepEqual(names(list, "id"), names(listed, "id"));
    },
  })),
  "GET works/*": onWork((_, who, work) => ({
    done: (answer) =>
      assert.deepEqual([answer.yours, answer.owner_key], [made(who, work), undefined]),
  })),
  "GET works/*/replay": onWork(),
  "GET works/*/pack": onWork(),
  "GET works/*/thumbnail.png": onWork(),
  "GET works/*/card.png": onWork(),
  "GET works/*/picture.png": onWork(),
  "GET works/*/others": onWork(),
  "GET works/*/times": open(() => ({ parts: ["first-steps"] })),
  "GET works/*/times/*/replay": open(() => ({ parts: ["first-steps", "none"], also: [404] })),
  "GET works/*/times/*/ghost": open(() => ({ parts: ["first-steps", "none"], also: [404] })),
  "DELETE works/*/times/*/name": (_, who) => ({
    allowed: isHost(who),
    parts: ["first-steps", "none"],
    also: [404],
  }),
  // Without a secret there is nobody to have liked it, and an address has only so many likes.
  "PUT works/*/like": onWork(() => ({ also: [403, 429] })),
  "DELETE works/*/like": onWork(),
  "POST works/*/report": onWork(() => ({ body: { reason: "Rude" } })),
  "POST works/*/remix": onWork((play, who, work) => ({
    allowed: !work.isClass || made(who, work),
    body: {},
    done: ({ name, owner_key }) =>
      play.add(newRoom(name, who, owner_key, { sources: work.sources })),
  })),
  "PATCH works/*": onWork((_, who, work) => {
    const body = { listed: !work.listed && !work.isClass };
    return { allowed: made(who, work), body, done: () => Object.assign(work, body) };
  }),
  "DELETE works/*": onWork((play, who, work) => ({
    allowed: mayWithdraw(who, work),
    done() {
      if (work.paused) setPaused(play, work, false);
      work.withdrawn = true;
    },
  })),

  "GET classes/*": byTeacher((play, lesson) => ({
    done: ({ copies }) => assert.deepEqual(names(copies, "room"), names(copiesOf(play, lesson))),
  })),
  "POST classes/*/join": onWork(
    (play, who, lesson) => ({
      body: { name: who.name },
      async done({ room: name }) {
        const earlier = copiesOf(play, lesson).find(({ pupil }) => pupil === who);
        if (earlier) return assert.equal(name, earlier.name);
        const { maker, key, sources, forbidden, materials, paused } = lesson;
        const copy = { lesson, pupil: who, sources, forbidden, materials, held: paused };
        await play.add(newRoom(name, maker, key, { ...copy, controls: "everyone" }));
      },
    }),
    true,
  ),
  "POST classes/*/pause": byTeacher((play, lesson) => ({
    body: { paused: !lesson.paused },
    done: () => setPaused(play, lesson, !lesson.paused),
  })),
  "POST classes/*/resume": byTeacher((play, lesson) => ({
    done: () => setPaused(play, lesson, false),
  })),
  "POST classes/*/reset": byTeacher(),
  "GET classes/*/worlds.zip": byTeacher(() => ({ also: [404] })),

  "POST rooms/*/check-key": inRoom(null, (play, _, room) => {
    const key = play.pick(Object.values(play.pick(play.rooms).links));
    const works = !room.deleted && Object.values(room.links).includes(key);
    return { body: { key }, done: (answer) => assert.deepEqual(answer, { works }) };
  }),
  "GET rooms/*": inRoom("see", (_, who, room) => ({
    done({ denied }) {
      const rights = { class: "teach", fork: "fork", publish: "publish" };
      const lacking = Object.keys(rights).filter((way) => !may(who, room, rights[way]));
      assert.deepEqual(Object.keys(denied).sort(), lacking);
    },
  })),
  "GET rooms/*/thumbnail.png": inRoom("see"),
  "GET rooms/*/card.png": inRoom("see"),
  "GET rooms/*/scene.txt": inRoom("see"),
  "GET rooms/*/image.png": inRoom("see"),
  "GET rooms/*/world.sandlot": inRoom("see"),
  "GET rooms/*/pack": inRoom("see"),
  "GET rooms/*/materials": inRoom("see"),
  "GET rooms/*/discoveries": inRoom("see"),
  "GET rooms/*/history": inRoom("see"),
  "GET rooms/*/history/*": inRoom("see", { parts: [1] }),
  "GET rooms/*/replay": inRoom("see"),
  "GET rooms/*/clip.gif": inRoom("see", { query: "?width=64", also: [404] }),
  "GET rooms/*/time-lapse.gif": inRoom("see", { query: "?width=64", also: [404] }),
  "GET rooms/*/clip.gif/progress": inRoom("see"),
  "GET rooms/*/time-lapse.gif/progress": inRoom("see"),
  "GET rooms/*/signs": inRoom("see"),
  "GET rooms/*/counts": inRoom("see"),
  "GET rooms/*/characters": inRoom("see"),
  "GET rooms/*/course": inRoom("see"),
  "PUT rooms/*/course": inRoom("manage", { body: { start: { x: 9, y: 9 } } }),
  "POST rooms/*/run": inRoom("manage", { also: [409] }),
  "DELETE rooms/*/run": inRoom("manage"),
  "POST rooms/*/signs": inRoom("write", (play) => ({
    body: { x: play.pick([1, 2, 3]), y: 1, text: "Hello" },
  })),
  "POST rooms/*/history": inRoom("write", { body: { label: "Now" } }),
  "POST rooms/*/pace": inRoom("control", (play) => ({ body: { paused: play.chance(0.5) } })),
  "PUT rooms/*/world.sandlot": inRoom("control", (play, who, room) => {
    const material = play.pick(["wall", "iron"]);
    const allowed = owns(who, room) || (room.materials?.includes(material) ?? true);
    return { allowed, body: `# = ${material}\n\n##\n` };
  }),
  // A guest's restore depends on the materials of the moment, which the model does not follow.
  "POST rooms/*/restore": inRoom("control", (_, who, room) => ({
    body: moment,
    also: room.materials && !owns(who, room) ? [403] : [],
  })),
  // A starter would set the world moving, and then no refusal could be seen to change nothing.
  "POST rooms/*/starter": inRoom("control", { body: { starter: "none" }, also: [400] }),
  "POST rooms/*/start-again": inRoom("control", (_, __, room) => ({
    also: inClass(room) ? [] : [409],
  })),
  "PATCH rooms/*/pupil": inRoom("chat", (play, who, room) => ({
    allowed: !inClass(room) || room.pupil === who || owns(who, room),
    body: { name: `Renamed ${play.log.length}` },
    also: inClass(room) ? [] : [409],
  })),
  "POST rooms/*/rules": inRoom("manage"),
  "PUT rooms/*/pack": inRoom("manage", { body: "\n" }),
  "PUT rooms/*/pack/trial": inRoom("manage", { body: "\n" }),
  "PUT rooms/*/areas": inRoom("manage", { body: "[]" }),
  "DELETE rooms/*/history/*": inRoom("manage", { parts: [2] }),
  "GET rooms/*/settings": inRoom("manage"),
  "GET rooms/*/people": inRoom("manage"),
  "POST rooms/*/removals/*/preview": onPerson({ method: "cells" }),
  "GET rooms/*/removals/*/preview.png": onPerson(),
  "POST rooms/*/removals/*/apply": onPerson(),
  "POST rooms/*/removals/*/take-back": onPerson(),
  "POST rooms/*/people/*/remove-work": onPerson(),

  "POST rooms/*/fork": inRoom("fork", (play, who, room) => {
    const usual = room.visibility === "listed" ? "unlisted" : room.visibility;
    const fork = newRoom("", who, "", { ...inherited(who, room), visibility: usual });
    const choices = play.pick([{}, {}, { visibility: "listed" }, { publishing: "everyone" }]);
    return {
      allowed: mayShow(who, fork, choices.visibility),
      body: { ...moment, ...choices },
      done: ({ name, owner_key }) =>
        play.add({ ...fork, ...choices, name, links: { owner: owner_key } }),
    };
  }),
  "POST rooms/*/publish": inRoom("publish", publication(false)),
  "POST rooms/*/class": inRoom("teach", publication(true)),
  "GET rooms/*/works": inRoom("manage", (play, _, room) => ({
    done(list) {
      const works = play.works.filter((work) => !work.withdrawn && cameFrom(work, room));
      assert.deepEqual(names(list, "id"), names(works, "id"));
    },
  })),
  "PATCH rooms/*/settings": inRoom("manage", (play, who, room) => {
    const body = play.pick([
      { visibility: play.pick(visibilities) },
      { visibility: play.pick(visibilities) },
      { publishing: play.pick(publishings) },
      { controls: play.pick(["owner", "everyone"]) },
      { locked: !room.locked },
      { materials: room.materials ? null : ["wall"] },
      // A copy that is opened again catches up with its class at a moment of the server's choosing.
      { closed: !room.closed || room.lesson !== null },
    ]);
    const allowed = mayShow(who, room, body.visibility) && (isHost(who) || !("closed" in body));
    return { allowed, body, done: () => Object.assign(room, body) };
  }),
  "DELETE rooms/*/links/*": inRoom("manage", (play, _, room) => {
    const link = play.pick(["owner", "draw", "watch"]);
    return {
      parts: [link],
      done({ links }) {
        assert.notEqual(links[link], room.links[link]);
        room.links[link] = links[link];
      },
    };
  }),
  "POST rooms/*/people/*/*": inRoom("manage", (play, _, room, { muted, banned } = play.people) => {
    const [person, state] = play.pick([
      [muted, "muted"],
      [banned, "banned"],
    ]);
    const undo = room[state].has(person);
    return {
      parts: [person.id, (undo ? "un" : "") + { muted: "mute", banned: "ban" }[state]],
      // The room may not know them, and its maker cannot be moderated but by the host.
      also: [404, 409],
      done() {
        room[state][undo ? "delete" : "add"](person);
        if (!undo && room.maker === person) return play.noteUnseating(room);
      },
    };
  }),
  "DELETE rooms/*": inRoom("manage", (_, __, room) => ({
    done() {
      room.deleted = true;
    },
  })),
};
