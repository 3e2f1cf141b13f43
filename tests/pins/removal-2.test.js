// A second database of the second release. Its room has a pack, signs, areas and a vandal whose work
// was removed; it was published and remixed, and given to a class of two, which was reset and then
// paused. answers.json has what that release said of each route, and after taking the removal back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PlainClient } from "../support/plain_client.js";
import { asReleased, releasedJson, secrets, serveReleasedDatabase } from "../support/released.js";

const { routes, chat, taken_back: takenBack } = releasedJson("removal/answers.json", 2);
const serve = (t) => serveReleasedDatabase(t, { release: 2, file: "removal/sandlot.db" });
const asOwner = { key: secrets.owner };

test("the room, its removal, the work, its remix and the class's copies are as they were", async (t) => {
  const server = await serve(t);
  assert.equal(Object.keys(routes).length, 10);
  for (const [route, answer] of Object.entries(routes))
    assert.deepEqual(asReleased(await server.json(route, asOwner), answer), answer, route);
  assert.deepEqual((await PlainClient.join(server, "yard", asOwner)).lines, chat);
});

test("its removal can be taken back, and made again", async (t) => {
  const server = await serve(t);
  const { id } = routes["rooms/yard/people"].find(({ removed }) => removed);
  const after = async (action) => {
    await server.json(`rooms/yard/${action}`, { ...asOwner, method: "POST" });
    const signs = await server.json("rooms/yard/signs");
    return { counts: (await server.room("yard")).counts, signs: signs.map(({ text }) => text) };
  };
  assert.deepEqual(await after(`removals/${id}/take-back`), takenBack);
  assert.deepEqual(await after(`people/${id}/remove-work`), {
    counts: routes["rooms/yard"].counts,
    signs: routes["rooms/yard/signs"].map(({ text }) => text),
  });
});

test("its paused class goes on, with no copy left locked", async (t) => {
  const server = await serve(t);
  const lesson = Object.keys(routes).find((route) => route.startsWith("classes/"));
  const { copies } = await server.json(`${lesson}/resume`, { ...asOwner, method: "POST" });
  assert.equal(copies.length, 2);
  for (const { room } of copies) {
    assert.equal((await server.room(room)).paused, false);
    assert.ok((await server.api(`rooms/${room}/pace`, { method: "POST", body: {} })).ok);
  }
});
