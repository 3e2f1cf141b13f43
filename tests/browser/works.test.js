// Publishing, visiting a work, and teaching a class.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import {
  agreed,
  button,
  connected,
  count,
  devices,
  drag,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  shows,
  stateOf,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const hasCells = (page, name) => until(`${name} shows`, () => count(page, name).catch(() => 0));
const visit = (t, url, device) =>
  openPage(t, browser, url, { device, ready: (page) => hasCells(page, "wall") });

for (const kind of ["desktop", "upright phone"]) {
  const device = devices[kind];

  test(`${kind}: a work is published, plays with no room, and becomes the visitor's at a touch`, async (t) => {
    const { page, name, key } = await openOwnRoom(t, browser, server, { device });
    const body = `c = cloner\ns = sand\n# = wall\n\n.s.\n.c.\n${"...\n".repeat(60)}###\n`;
    await server.json(`rooms/${name}/world.sandlot`, { method: "PUT", key, body });
    await fromMenu(page, "Publish");
    await page.getByLabel("Title").fill(`<i>Dune</i> ${kind}`);
    await page.getByLabel("A few words").fill("كثيب");
    await page.getByLabel("Show it in the gallery").check();
    await press(page, "Publish");
    const path = new URL(await page.getByLabel("Link to the work").inputValue()).pathname;

    const visitor = await visit(t, server.url + path, device);
    await says(visitor, "كثيب");
    const sand = await count(visitor, "sand");
    await until("it moves", async () => (await count(visitor, "sand")) > sand + 20);
    assert.equal((await stateOf(visitor)).connected, false);
    const frame = await visitor.locator(".frame").boundingBox();
    await visitor.evaluate(() => {
      window.counts = [];
      const note = () => counts.push(sandlot.count("sand")) && requestAnimationFrame(note);
      note();
    });
    await select(visitor, "wood", 2);
    await drag(visitor, [20, 118], [40, 118]);
    await shows(visitor, 30, 118, "wood");
    const counts = await visitor.evaluate(() => window.counts);
    assert.deepEqual(
      counts,
      [...counts].sort((a, b) => a - b),
      "the picture never goes back",
    );
    assert.deepEqual(await visitor.locator(".frame").boundingBox(), frame);
    await visitor.reload();
    await connected(visitor);
    await shows(visitor, 30, 118, "wood");

    await fromMenu(visitor, "Publish");
    await press(visitor, "Publish");
    await visitor.goto(
      server.url + new URL(await visitor.getByLabel("Link to the work").inputValue()).pathname,
    );
    await visitor.getByRole("link", { name: `<i>Dune</i> ${kind}` }).waitFor();
    await press(visitor, "Gallery");
    await visitor.getByLabel("Find a work").fill(kind);
    await visitor.getByRole("region", { name: "Starters" }).waitFor({ state: "detached" });
    await visitor.getByRole("region", { name: "Published here" }).getByRole("link").waitFor();

    await press(page, "Withdraw");
    await press(page, "Withdraw it for good?");
    await says(page, "It has been withdrawn.");
    await visitor.reload();
    await says(visitor, `A remix of <i>Dune</i> ${kind}, by `);
    assert.equal(await visitor.locator(".words a").count(), 0);
    await visitor.goto(server.url + path);
    await says(visitor, "That work has been withdrawn");
  });

  test(`${kind}: a moment of History has a link, and is saved as a GIF`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device });
    await select(page, "wall", 1);
    await drag(page, [50, 50]);
    await agreed(server, name, [page]);
    await fromMenu(page, "History");
    await press(page, "Share this moment");
    const { pathname, search } = new URL(await page.getByLabel("Link to this moment").inputValue());
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Time-lapse as a GIF"),
    ]);
    assert.equal(readFileSync(await download.path()).toString("latin1", 0, 6), "GIF89a");
    await server.json(`rooms/${name}/starter`, {
      method: "POST",
      key: `.${server.hostKey()}`,
      body: { starter: "volcano" },
    });
    const friend = await openPage(t, browser, server.url + pathname + search, { device });
    await says(friend, "This is the past");
    await shows(friend, 50, 50, "wall");
    assert.equal(await count(friend, "stone"), 0);
  });

  test(`${kind}: a teacher makes a class link, sees a pupil on the wall, and pauses and resets`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    await select(page, "wall", 1);
    await drag(page, [50, 50]);
    await until("it is drawn", () => button(page, "Undo").isEnabled());
    await fromMenu(page, "Teach a class");
    await page.getByLabel("Title").fill("Heat");
    await press(page, "Make the class link");
    const link = server.url + new URL(await page.getByLabel("Class link").inputValue()).pathname;

    const pupil = await visit(t, link, device);
    await pupil.getByLabel("Your name").fill("李雷");
    await press(pupil, "Start");
    await connected(pupil);
    await select(pupil, "wood", 1);
    await drag(pupil, [100, 119]);
    await until("the room has it", () => button(pupil, "Undo").isEnabled());
    await pupil.goto(link);
    await press(pupil, "Go on as 李雷");
    await connected(pupil);
    await hasCells(pupil, "wood");

    const card = page.getByRole("link", { name: "李雷" });
    await card.locator("img").waitFor();
    await press(page, "Pause all");
    await says(pupil, "The teacher has paused the class");
    await press(page, "Let all go on");
    await press(page, "Reset all");
    await press(page, "Reset them all?");
    await until("the copy is reset", async () => (await count(pupil, "wood")) === 0);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download all"),
    ]);
    assert.equal(download.suggestedFilename(), "Heat.zip");
    await card.click();
    await connected(page);
    await fromMenu(page, "Room settings");
  });
}

for (const kind of ["desktop", "upright phone"]) {
  const device = devices[kind];

  test(`${kind}: an owner lets a guest publish from a private room, and withdraws it`, async (t) => {
    const plan = { visibility: "invite-only", starter: "hourglass" };
    const { page, name, key } = await openOwnRoom(t, browser, server, { device, plan });
    const { links } = await server.json(`rooms/${name}/settings`, { key });
    const guest = await openPage(t, browser, `${server.url}/r/${name}#key=${links.draw}`, {
      device,
    });
    await fromMenu(guest, "Publish");
    await says(guest, "only the room's owner can publish from it");
    await press(guest, "Close");

    await fromMenu(page, "Room settings");
    await press(page, "Works");
    await page.getByLabel("Who can publish").selectOption("everyone");
    await until(
      "it is saved",
      async () => (await server.json(`rooms/${name}/settings`, { key })).publishing === "everyone",
    );
    await fromMenu(guest, "Publish");
    await guest.getByLabel("Title").fill("Borrowed");
    await press(guest, "Publish");
    const { pathname } = new URL(await guest.getByLabel("Link to the work").inputValue());

    await press(page, "Room");
    await press(page, "Works");
    await page.getByRole("link", { name: "Borrowed" }).waitFor();
    await press(page, "Withdraw");
    await press(page, "For good?");
    await page.getByRole("link", { name: "Borrowed" }).waitFor({ state: "detached" });
    assert.equal((await fetch(server.url + pathname)).status, 404);
  });

  test(`${kind}: the wall shows no key, a pupil cannot fork, and an ended class's copies are kept or deleted`, async (t) => {
    const body = { width: 200, height: 120 };
    const { name, owner_key } = await server.json("rooms", { method: "POST", body });
    const begin = async () => {
      const plan = { method: "POST", key: `.${owner_key}`, body: { title: "Tides" } };
      const { id, owner_key: key } = await server.json(`rooms/${name}/class`, plan);
      const joining = { method: "POST", key: "the-secret-of-a-pupil", body: { name: "Bo" } };
      const { room } = await server.json(`classes/${id}/join`, joining);
      return { link: `${server.url}/w/${id}`, key, room };
    };
    const [kept, deleted] = [await begin(), await begin()];
    const onWall = (page) => page.getByRole("link", { name: "Bo", exact: true }).waitFor();
    const page = await openPage(t, browser, `${kept.link}#key=${kept.key}`, {
      device,
      ready: onWall,
    });
    assert.equal(page.url(), kept.link);
    await page.reload();
    await onWall(page);
    await page.getByText("when you are done").click();
    assert.ok(!(await page.content()).includes(kept.key));
    await press(page, "Show the teacher’s link");
    assert.ok((await page.getByLabel("Teacher’s link").inputValue()).endsWith(kept.key));

    const pupil = await openPage(t, browser, `${server.url}/r/${kept.room}`, { device });
    await fromMenu(pupil, "History");
    await button(pupil, "Restore").waitFor();
    await button(pupil, "Fork").waitFor({ state: "detached" });

    await press(page, "End the class");
    await press(page, "End it for good?");
    await page.waitForURL(/gallery/);
    await page.goto(`${deleted.link}#key=${deleted.key}`);
    await page.getByText("when you are done").click();
    await press(page, "End it and delete the copies");
    await press(page, "Delete them all for good?");
    await page.waitForURL(/gallery/);
    assert.equal((await server.api(`rooms/${deleted.room}`)).status, 404);

    await page.goto(server.url);
    await connected(page);
    await fromMenu(page, "Rooms");
    await page.getByRole("link", { name: "Bo · Tides" }).click();
    await page.waitForURL(new RegExp(kept.room));
    await connected(page);
    await fromMenu(page, "Room settings");
  });
}

test("a GIF shows how far it has got, and can be given up", async (t) => {
  const plan = { width: 1024, height: 576, starter: "hourglass" };
  const { page, name } = await openOwnRoom(t, browser, server, { plan });
  await select(page, "water");
  await drag(page, [512, 20]);
  const ticks = async () => (await server.json(`rooms/${name}/history`)).map((c) => c.ticks);
  await until("there is much to film", async () => Math.max(0, ...(await ticks())) > 180);
  const bar = page.getByRole("progressbar");
  await page.route("**/clip.gif?*", () => {}, { times: 1 });
  await fromMenu(page, "Save a GIF");
  await bar.waitFor();
  await press(page, "Cancel the GIF");
  await bar.waitFor({ state: "detached" });

  await page.evaluate(() => {
    window.shares = [];
    new MutationObserver(() => {
      const shown = document.querySelector("progress[value]");
      if (shown?.parentNode.textContent.startsWith("Making")) shares.push(shown.value);
    }).observe(document.body, { subtree: true, attributeFilter: ["value"] });
  });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    fromMenu(page, "Save a GIF"),
  ]);
  assert.equal(readFileSync(await download.path()).toString("latin1", 0, 6), "GIF89a");
  await bar.waitFor({ state: "detached" });
  const shares = await page.evaluate(() => window.shares);
  assert.ok(
    shares.some((share) => share > 0 && share < 1),
    `${shares}`,
  );
  assert.deepEqual(shares, [...shares].sort());
});

test("a work plays in another site's iframe, and a failed first touch can be tried again", async (t) => {
  const site = createServer((_, response) =>
    response.end(`<html><iframe src="${server.url}/w/hourglass?watch"></iframe>`),
  );
  await new Promise((listening) => site.listen(0, "127.0.0.1", listening));
  t.after(() => site.close().closeAllConnections());
  const page = await openPage(t, browser, `http://127.0.0.1:${site.address().port}`, {
    ready: (opened) => hasCells(opened.frames()[1], "glass"),
  });
  await page.frames()[1].getByRole("link", { name: "Play with it" }).waitFor();

  await page.route("**/remix", (route) => route.abort(), { times: 1 });
  await page.goto(`${server.url}/w/hourglass`);
  await press(page, "Make it yours");
  await says(page, "It could not be made yours: the server cannot be reached.");
  await press(page, "Make it yours");
  await connected(page);
});
