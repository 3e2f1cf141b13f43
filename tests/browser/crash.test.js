// What a player was shown is still there after the server has been killed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { decompress } from "fzstd";
import {
  agreed,
  connected,
  devices,
  drag,
  draw,
  moveTo,
  openPage,
  press,
  says,
  select,
  shows,
  stateOf,
} from "../support/browser.js";
import { limitFiles } from "../support/faults.js";
import { PlainClient } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";
import { browser } from "../support/shared.js";

/** A server with one small room, which comes back at the same address. */
async function mortalServer(t) {
  const mortal = { server: await startServer() };
  const { port, data, url } = mortal.server;
  t.after(() => mortal.server.stop("SIGKILL"));
  const name = await mortal.server.smallRoom();
  return Object.assign(mortal, {
    name,
    url: `${url}/r/${name}`,
    async kill(page) {
      await mortal.server.stop("SIGKILL");
      await until("the page has noticed", async () => !(await stateOf(page)).connected);
    },
    async revive() {
      mortal.server = await startServer({ port, data });
    },
  });
}

async function say(page, words) {
  await press(page, "People and chat");
  await page.getByLabel("Message").fill(words);
  await press(page, "Send");
}

for (const kind of ["desktop", "upright phone"]) {
  test(`${kind}: a rectangle, an undo and chat that a friend saw outlast kill -9, once each`, async (t) => {
    const mortal = await mortalServer(t);
    const page = await openPage(t, browser, mortal.url, { device: devices[kind] });
    const friend = await openPage(t, browser, mortal.url);
    await select(page, "wall", 0);
    await drag(page, [80, 30], [89, 30]);
    await drag(page, [80, 40], [89, 40]);
    await shows(friend, 89, 40, "wall");
    await mortal.server.json(`rooms/${mortal.name}/history`);

    // From here on nothing reaches the disk, as in the last moment before any crash.
    limitFiles(mortal.server, 1);
    await press(page, "Undo");
    await page.keyboard.press("r");
    await drag(page, [90, 50], [109, 59]);
    await say(page, "look at this");
    await says(friend, "look at this");
    const seen = await agreed(mortal.server, mortal.name, [page, friend]);
    assert.deepEqual(seen.counts, { wall: 210 });

    for (let crashes = 0; crashes < 2; crashes++) {
      await mortal.kill(page);
      await mortal.revive();
      assert.deepEqual(
        (await agreed(mortal.server, mortal.name, [page, friend])).counts,
        seen.counts,
      );
      const newcomer = await PlainClient.join(mortal.server, mortal.name);
      await until("the chat is back", () => newcomer.lines.length > 0);
      assert.deepEqual(newcomer.lines, ["look at this"]);
    }
    await press(friend, "People and chat");
    for (const each of [page, friend])
      assert.equal(await each.getByRole("log").getByText("look at this").count(), 1);
  });
}

test("lines that are being drawn when the server is killed have no holes", async (t) => {
  const mortal = await mortalServer(t);
  const page = await openPage(t, browser, mortal.url);
  const lines = Number(process.env.SANDLOT_KILL_ROUNDS ?? 3);
  await select(page, "wall", 0);
  for (let line = 0; line < lines; line++) {
    const y = 30 + 3 * line;
    await moveTo(page, 50, y);
    await page.mouse.down();
    for (let x = 55; x <= 150; x += 5) {
      await moveTo(page, x, y);
      if (x === 100) await mortal.kill(page);
    }
    await page.mouse.up();
    await mortal.revive();
    const { counts } = await agreed(mortal.server, mortal.name, [page]);
    assert.deepEqual(counts, { wall: 101 * (line + 1) });
  }
});

test("a page that must reload for a newer server first delivers what it kept", async (t) => {
  const mortal = await mortalServer(t);
  // The same server is another build to the page, once the build in its Welcome has been changed.
  let upgraded = false;
  const build = (await (await fetch(mortal.url)).text()).match(/data-build="(\w+)"/)[1];
  const before = (page) =>
    page.routeWebSocket(/\/ws\//, (socket) => {
      socket.connectToServer().onMessage((sent) => {
        const message = Buffer.from(sent[0] === 0xff ? decompress(sent.subarray(1)) : sent);
        if (upgraded && message[0] === 0) message.write("new", message.indexOf(build));
        socket.send(message);
      });
    });
  const page = await openPage(t, browser, mortal.url, { before });
  await mortal.kill(page);
  await draw(page, "wall", 0, [50, 50], [59, 50]);
  await say(page, "still here");
  upgraded = true;
  const reloaded = page.waitForEvent("load");
  await mortal.revive();
  await reloaded;
  await connected(page);
  assert.deepEqual((await agreed(mortal.server, mortal.name, [page])).counts, { wall: 10 });
  await press(page, "People and chat");
  await says(page, "still here");
});
