// Nobody loses their room.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, connected, draw, openOwnRoom, openPage, press, says } from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const titlesUnder = (page, name) =>
  page.getByRole("region", { name }).locator("a bdi").allTextContents();

test("Rooms has a player's private rooms and forks, every listed one, and a search", async (t) => {
  const { page } = await openOwnRoom(t, browser, server, {
    plan: { title: "Den", visibility: "invite-only" },
  });
  await press(page, "History");
  await press(page, "Fork");
  await page.waitForURL(/fork-of/);
  await connected(page);
  const needle = await server.smallRoom({ title: "Needle" });
  const crowd = Array.from({ length: 60 }, (_, i) => ({ name: `r${i}`, title: "", players: 2 }));
  await page.route("**/api/rooms", (route) =>
    route.fulfill({ json: [...crowd, { name: "commons", title: "", players: 0 }] }),
  );
  await page.locator("h1 button").click();
  await press(page, "Show more rooms");
  const open = await titlesUnder(page, "Open to all");
  assert.deepEqual([open[0], open.length], ["commons", 61]);
  await until("both are listed", async () => (await titlesUnder(page, "Yours")).length > 1);
  assert.match(String(await titlesUnder(page, "Yours")), /^Den \(fork of .+\),Den$/);
  const picture = page.getByRole("region", { name: "Yours" }).locator("img").nth(1);
  await until("a private picture loads", () => picture.evaluate((i) => i.naturalWidth > 0));

  await page.getByLabel("Find a room").fill("needl");
  await page.getByRole("link", { name: "Needle" }).click();
  await page.waitForURL(`**/r/${needle}`);
});

test("an old or wrong link leaves the working key alone, and a new one replaces an old", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server, {
    plan: { visibility: "invite-only" },
  });
  const stored = () =>
    page.evaluate((room) => localStorage.getItem(`sandlot.key.owner.${room}`), name);
  await page.goto(`${server.url}/r/${name}#key=o${"a".repeat(26)}`);
  await says(page, "This browser keeps the one that it had.");
  assert.equal(`.${await stored()}`, key);

  const host = { key: `.${server.hostKey()}`, method: "DELETE" };
  const { links } = await server.json(`rooms/${name}/links/owner`, host);
  await says(page, "this room is invite-only");
  await page.goto(`${server.url}/r/${name}#key=${links.owner}`);
  await connected(page);
  await until("the new key is kept", async () => (await stored()) === links.owner);
});

test("an owner whose storage is wiped still owns their rooms, and is asked to keep the link", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server, {
    plan: { title: "By link", visibility: "invite-only" },
  });
  const backedUp = page.waitForResponse("**/browser/backup");
  await page.goto(`${server.url}/r/by-address`);
  await connected(page);
  await backedUp;
  for (let i = 0; i < 12; i++) await draw(page, "wall", 1, [400 + 10 * i, 300]);
  await press(page, "Keep the owner link");
  await page.getByRole("textbox", { name: "Owner link" }).waitFor();

  await page.evaluate(() => localStorage.clear());
  await page.goto(server.url);
  await page.locator("h1 button").click();
  await page.getByRole("region", { name: "Yours" }).getByText("by-address").waitFor();
  await page.getByRole("link", { name: "By link" }).click();
  await page.waitForURL(`**/r/${name}`);
  await button(page, "Room settings").waitFor();
  const [cookie] = await page.context().cookies();
  assert.deepEqual(
    [cookie.path, cookie.httpOnly, cookie.sameSite],
    ["/api/browser", true, "Strict"],
  );
});

test("the invitation wants a real address, and warns when newcomers are shut out", async (t) => {
  const { page } = await openOwnRoom(t, browser, server, { plan: { newcomers: false } });
  await press(page, "Invite");
  await says(page, "This room is shut to newcomers");
  await press(page, "Let them in");
  await button(page, "Let them in").waitFor({ state: "detached" });
  await page.getByLabel("This computer's address").fill("my laptop");
  await press(page, "Use it");
  await says(page, "that is not an address");
});

test("an address that cannot be a room's leads to the one that was meant", async (t) => {
  const page = await openPage(t, browser, server.url);
  assert.equal((await page.goto(`${server.url}/r/My room`)).status(), 404);
  await page.getByRole("link", { name: "Go to my-room" }).click();
  await page.waitForURL("**/r/my-room");
  await connected(page);
});
