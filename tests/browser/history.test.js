// Undo, the timeline and votes, as players meet them.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  connected,
  count,
  devices,
  drag,
  draw,
  goToRoom,
  moveTo,
  openPage,
  press,
  select,
  shows,
} from "../support/browser.js";
import { sandlot, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const counts = (page, name, cells) =>
  until(`there are ${cells} of ${name}`, async () => (await count(page, name)) === cells);

async function openHistory(page) {
  await press(page, "Menu");
  await page.getByRole("dialog").getByRole("button", { name: "History" }).click();
  await page.getByRole("slider", { name: "Moment" }).waitFor();
}

async function goTo(page, title) {
  const list = page.getByRole("combobox", { name: "Go to" });
  await list.selectOption(
    await list.locator("option", { hasText: title }).first().getAttribute("value"),
  );
}

/** Makes a room through the page, so that this browser owns it. */
async function ownRoom(t, device) {
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
    device,
  });
  const key = await page.evaluate(() => localStorage.getItem("sandlot.secret"));
  const { name } = await server.json("rooms", {
    key,
    method: "POST",
    body: { width: 200, height: 120 },
  });
  await goToRoom(page, `${server.url}/r/${name}`);
  await page.getByText("This room is yours.").waitFor();
  return [page, name];
}

test("two people's sand mixes in one pile, and one undoes and redoes theirs", async (t) => {
  const room = await server.smallRoom();
  const pages = [
    await openPage(t, browser, `${server.url}/r/${room}`),
    await openPage(t, browser, `${server.url}/r/${room}`),
  ];
  assert.equal(await button(pages[0], "Undo").isDisabled(), true);
  for (const [i, page] of pages.entries()) {
    await select(page, "sand", 4);
    await moveTo(page, 98 + 4 * i, 20 + 12 * i);
    await page.mouse.down();
  }
  await until("there is a pile", async () => (await count(pages[0], "sand")) > 1200);
  for (const page of pages) await page.mouse.up();
  const all = (await agreed(server, room, pages)).counts.sand;
  const people = await server.json(`rooms/${room}/people`, { key: `.${server.hostKey()}` });
  const theirs = people.find((person) => person.seats[0] === 1).cells;
  assert.ok(theirs > 100 && all - theirs > 100);

  await pages[0].keyboard.press("Control+z");
  for (const page of pages) await counts(page, "sand", theirs);
  await agreed(server, room, pages);
  await press(pages[0], "Redo");
  for (const page of pages) await counts(page, "sand", all);
  await agreed(server, room, pages);
  assert.equal(await pages[1].evaluate(() => sandlot.state().repairs), 0);
});

for (const [size, device] of Object.entries(devices)) {
  test(`a vandal floods a room and leaves, and its owner mends it both ways: ${size}`, async (t) => {
    const [owner, room] = await ownRoom(t, device);
    await select(owner, "wall", 3);
    await drag(owner, [80, 100], [120, 100]);
    await shows(owner, 100, 100, "wall");
    const good = await agreed(server, room, [owner]);
    // A visit gets no checkpoint of its own while the last is being saved. This waits for that.
    await server.json(`rooms/${room}/history`);

    const before = (page) =>
      page.addInitScript(() => localStorage.setItem("sandlot.name", "<i>Vandal</i>"));
    const vandal = await openPage(t, browser, `${server.url}/r/${room}`, { before });
    assert.equal(await button(vandal, "Clear").isDisabled(), true);
    await draw(vandal, "eraser", 6, [100, 90], [100, 110]);
    await draw(vandal, "sand", 30, [10, 30], [190, 30]);
    await shows(owner, 100, 119, "sand");
    const bad = await agreed(server, room, [owner, vandal]);
    await vandal.close();

    await openHistory(owner);
    await goTo(owner, "Before <i>Vandal</i> drew");
    await counts(owner, "sand", 0);
    assert.equal((await server.room(room)).hash, bad.hash, "looking changes nothing");
    await press(owner, "Restore");
    await until("it is restored", async () => (await server.room(room)).hash === good.hash);
    await press(owner, "Take it back");
    await counts(owner, "sand", bad.counts.sand);

    await press(owner, "Menu");
    await owner.getByRole("dialog").getByRole("button", { name: "Room settings" }).click();
    await press(owner, "People");
    await owner.getByText("has left").waitFor();
    await press(owner, "Remove their work");
    await owner.getByAltText("The room without their work").waitFor();
    await owner.getByText("What everyone else did is kept").waitFor();
    assert.equal((await server.room(room)).counts.sand, bad.counts.sand, "looking changes nothing");
    await press(owner, "Yes, remove it");
    await counts(owner, "sand", 0);
    assert.equal((await agreed(server, room, [owner])).hash, good.hash);
    await press(owner, "Take it back");
    await counts(owner, "sand", bad.counts.sand);
  });
}

test("the past is scrubbed and played privately, named, downloaded and forked", async (t) => {
  const room = await server.smallRoom();
  const [looker, other] = [
    await openPage(t, browser, `${server.url}/r/${room}`),
    await openPage(t, browser, `${server.url}/r/${room}`),
  ];
  await draw(looker, "sand", 8, [60, 10], [140, 10]);
  await shows(looker, 100, 119, "sand");
  const { counts: now } = await agreed(server, room, [looker, other]);

  await looker.keyboard.press("p");
  const slider = looker.getByRole("slider", { name: "Moment" });
  await slider.fill("0");
  await counts(looker, "sand", 0);
  await draw(other, "wall", 1, [5, 5], [9, 5]);
  await draw(looker, "wood", 5, [50, 50], [60, 50]);
  await press(looker, "Play a time-lapse");
  await counts(looker, "sand", now.sand);
  await button(looker, "Play a time-lapse").waitFor();
  assert.equal(await count(looker, "wall"), 0);

  await press(looker, "Name a checkpoint");
  await looker.keyboard.type("Dunes");
  await press(looker, "Keep");
  await shows(looker, 5, 5, "wall");
  const [download] = await Promise.all([
    looker.waitForEvent("download"),
    press(looker, "Download a replay"),
  ]);
  const report = JSON.parse(sandlot(["replay", await download.path(), "--json"]).stdout);
  assert.deepEqual([report.hash, report.counts.wood], [(await server.room(room)).hash, undefined]);

  // The first stroke, a few ticks in: between two checkpoints, and still in the air.
  await slider.fill("33");
  await until(
    "it is there",
    async () =>
      (await looker.getByRole("region", { name: "History" }).getAttribute("aria-busy")) === "false",
  );
  const early = await count(looker, "sand");
  await press(looker, "Fork");
  await looker.getByText("This room is yours.").waitFor();
  await connected(looker);
  assert.ok(early > 0 && !looker.url().endsWith(`/${room}`));
  await counts(looker, "sand", early);
});

test("in commons, a clear goes to a vote", async (t) => {
  const asker = await openPage(t, browser, server.url);
  const voter = await openPage(t, browser, server.url, { device: devices["upright phone"] });
  await draw(asker, "wall", 3, [500, 300], [520, 300]);
  await shows(voter, 510, 300, "wall");
  await press(asker, "Clear");
  await voter.getByText("asks to clear the world").waitFor();
  await shows(asker, 510, 300, "wall");
  await press(voter, "Yes");
  await counts(asker, "wall", 0);

  await press(asker, "Pause");
  await press(voter, "No");
  await asker.getByText("The vote did not pass.").waitFor();
  assert.equal((await server.room("commons")).paused, false);
});
