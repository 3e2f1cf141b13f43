// The page says what a vote asks and how it ended, and what an owner's or the host's choice has done.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  connected,
  count,
  devices,
  fromMenu,
  goToRoom,
  openOwnRoom,
  openPage,
  press,
  says,
  stateOf,
} from "../support/browser.js";
import { sourceRoot, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** Players in a room where controls go to a vote, in the order in which they came. */
async function voters(t, ...kinds) {
  const url = `${server.url}/r/${await server.smallRoom({ controls: "vote" })}`;
  const pages = [];
  for (const kind of kinds) pages.push(await openPage(t, browser, url, { device: devices[kind] }));
  return pages;
}

test("a ballot says what would change and to what, and the page shows that gravity is off", async (t) => {
  const [voter, asker] = await voters(t, "upright phone", "desktop");
  await fromMenu(asker, "Wind and gravity");
  await press(asker, "Gravity: none");
  await says(voter, "asks to turn gravity off.");
  await press(voter, "Yes");
  await says(voter, "Gravity is off");
  await asker.getByRole("button", { name: "Gravity: none", pressed: true }).waitFor();

  await asker.getByLabel("Steady wind").fill("-10");
  await says(voter, "asks to blow a gale to the left.");
  await press(voter, "Yes");
  await says(asker, "Wind: a gale to the left");
  await press(asker, "Close");
  await fromMenu(asker, "Instruments and speed");
  await press(asker, "Speed: 2×");
  await says(voter, "asks to run at 200% speed.");
  await press(voter, "Yes");
  await says(voter, /% speed · Gravity is off/);
});

test("two newcomers who lose to one player are told the count, and why", async (t) => {
  const [eldest, asker, backer] = await voters(t, "sideways phone", "desktop", "desktop");
  await press(asker, "Pause");
  await press(backer, "Yes");
  await says(asker, "2 for, 0 against");
  await press(eldest, "No");
  for (const page of [eldest, asker])
    await says(
      page,
      "It had 2 for and 1 against, but those who came in the last two minutes share",
    );
});

test("a dropped save is said to be opened only once its vote has passed", async (t) => {
  const [voter, asker] = await voters(t, "desktop", "desktop");
  const stamp = [...readFileSync(join(sourceRoot, "tests/samples/pool.stm"))];
  const drop = async () => {
    const answered = asker.waitForEvent("requestfinished", (sent) => sent.method() === "PUT");
    await asker.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "pool.stm"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, stamp);
    await answered;
    await says(asker, "asks to open another world");
  };
  const sheet = asker.getByText("Opened, with stand-ins");
  await drop();
  await button(voter, "Yes").hover();
  assert.equal(await sheet.count(), 0);
  await press(voter, "Yes");
  await sheet.waitFor();
  assert.equal(await count(asker, "water"), 256);

  await press(asker, "Close");
  await drop();
  await press(voter, "No");
  await says(asker, "The vote did not pass.");
  assert.equal(await sheet.count(), 0);
});

const noLonger = "You no longer own this room";

async function unseatOwnerOf(name) {
  const key = `.${server.hostKey()}`;
  const { id } = (await server.json(`rooms/${name}/people`, { key })).find(({ owner }) => owner);
  await server.json(`rooms/${name}/people/${id}/unseat`, { key, method: "POST" });
}

test("an owner is told of being unseated: at once, on coming back, or as they are sent away", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/taken`);
  await says(page, "This room is yours.");
  await unseatOwnerOf("taken");
  await says(page, noLonger);

  await goToRoom(page, `${server.url}/r/left`);
  await says(page, "This room is yours.");
  await page.goto("about:blank");
  await unseatOwnerOf("left");
  await goToRoom(page, `${server.url}/r/left`);
  await says(page, noLonger);

  const club = await openOwnRoom(t, browser, server, { plan: { visibility: "invite-only" } });
  await unseatOwnerOf(club.name);
  await says(club.page, "you are no longer an owner, and this room is invite-only");
});

test("revoking the owner link tells the other owners, and not the one who did it", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  const other = await openPage(t, browser, `${server.url}/r/${name}#key=${key.slice(1)}`);
  await says(other, "This room is yours.");
  await press(page, "Room settings");
  await press(page, "Show the owner link");
  await press(page, "Revoke the owner link");
  await press(page, "Revoke it?");
  await says(other, noLonger);
  await button(page, "Room settings").waitFor({ state: "attached" });
  assert.equal(await page.getByText(noLonger).count(), 0);
});

for (const [kind, device] of Object.entries(devices)) {
  test(`${kind}: an owner is asked before Invite only sends people away`, async (t) => {
    const { page, name, key } = await openOwnRoom(t, browser, server, { device });
    const guest = await openPage(t, browser, `${server.url}/r/${name}`);
    await until("the owner sees them", async () => (await stateOf(page)).players === 2);
    await fromMenu(page, "Room settings");
    const choice = page.getByLabel("Who can come");
    await choice.selectOption("invite-only");
    await says(page, "1 other person is here. Invite only sends away everyone");
    assert.equal(await choice.inputValue(), "listed");
    await press(page, "Leave it open");
    assert.equal((await server.json(`rooms/${name}/settings`, { key })).visibility, "listed");
    await connected(guest);

    await choice.selectOption("invite-only");
    await press(page, "Send them away");
    await says(guest, "this room is invite-only");
  });
}

test("the host's page tells two rooms of one title apart", async (t) => {
  const names = [];
  for (const listed of [true, true, false])
    names.push(await server.smallRoom({ title: "Twin", listed }));
  const host = await openPage(t, browser, `${server.url}/admin#key=${server.hostKey()}`, {
    device: devices["upright phone"],
    ready: (page) => says(page, "The database holds"),
  });
  for (const name of names) {
    const rows = host.getByRole("listitem").filter({ hasText: `/r/${name} ·` });
    await rows.getByRole("link", { name: "Twin" }).waitFor();
    assert.equal(await rows.count(), 1);
  }
});
