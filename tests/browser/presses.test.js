// One press does one thing, and a sheet hides nothing that matters.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  devices,
  doublePress,
  drag,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  shows,
} from "../support/browser.js";
import { PlainClient } from "../support/plain_client.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

/** Lists the requests of a page that change something. */
function watchChanges(page) {
  const changes = [];
  page.on("request", (request) => {
    const path = request.url().replace(/.*\//, "");
    if (request.method() !== "GET" && !/\/browser\/|check-key/.test(request.url()))
      changes.push(`${request.method()} ${path}`);
  });
  return changes;
}

for (const kind of ["desktop", "upright phone"]) {
  test(`${kind}: a double press does what a single one does`, async (t) => {
    const { page, name } = await openOwnRoom(t, browser, server, { device: devices[kind] });
    const vandal = await PlainClient.join(server, name, { name: "Vandal" });
    await vandal.build("wall", [0, 0], [9, 0]);
    const changes = watchChanges(page);
    const twice = (label) => doublePress(page, button(page, label));

    await twice("Menu");
    await doublePress(page, button(page.getByRole("dialog"), "Room settings"));
    await twice("Delete the room");
    await button(page, "Delete it for good?").waitFor();
    await twice("Show the owner link");
    await twice("Revoke the owner link");
    await button(page, "Revoke it?").waitFor();
    await press(page, "People");
    const place = await button(page, "Ban their address").boundingBox();
    await twice("Ban");
    await button(page, "Unban").waitFor();
    assert.deepEqual(await button(page, "Ban their address").boundingBox(), place);
    await twice("Close");

    await fromMenu(page, "History");
    await press(page, "Name a checkpoint");
    await page.keyboard.type("Once");
    await twice("Keep");
    await button(page, "Name a checkpoint").waitFor();
    await page.getByRole("slider", { name: "Moment" }).fill("0");
    await twice("Restore");
    await twice("Take it back");
    await shows(page, 5, 0, "wall");
    assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 10 });

    await fromMenu(page, "History");
    await twice("Fork");
    await page.waitForURL(/fork-of/);
    await fromMenu(page, "Rooms");
    await press(page, "New room");
    await twice("Make the room");
    await page.waitForURL((url) => !url.href.includes("fork-of"));
    assert.deepEqual(changes, [
      "POST ban",
      "POST history",
      "POST restore",
      "POST restore",
      "POST fork",
      "POST rooms",
    ]);
  });
}

test("a second press while the server is slow makes no second checkpoint", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const changes = watchChanges(page);
  await press(page, "History");
  await press(page, "Name a checkpoint");
  await page.keyboard.type("Slow");
  const held = [];
  await page.route(`**/${name}/history`, (route) =>
    route.request().method() === "POST" ? held.push(route) : route.continue(),
  );
  await press(page, "Keep");
  await press(page, "Keep");
  await (await until("the first is held", () => held[0])).continue();
  await button(page, "Name a checkpoint").waitFor();
  assert.deepEqual(changes, ["POST history"]);
});

test("a stamp is removed only on a second, separate tap", async (t) => {
  const stamps = JSON.stringify(["a", "b"].map((snapshot) => ({ picture: "data:,", snapshot })));
  const before = (page) =>
    page.addInitScript((kept) => localStorage.setItem("sandlot.stamps", kept), stamps);
  const { page } = await openOwnRoom(t, browser, server, {
    device: devices["upright phone"],
    before,
  });
  const kept = () => page.evaluate(() => localStorage.getItem("sandlot.stamps"));
  await press(page, "Stamps");
  await doublePress(page, button(page, "Remove stamp 1"));
  assert.equal(await kept(), stamps);
  await doublePress(page, button(page, "Remove it?"));
  await until("one is removed", async () => (await kept()) !== stamps);
  assert.deepEqual(JSON.parse(await kept()), JSON.parse(stamps).slice(1));
});

test("rows stay where they are while people come, go and draw", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const [first, second] = [
    await PlainClient.join(server, name, { name: "First" }),
    await PlainClient.join(server, name, { name: "Second" }),
  ];
  await press(page, "People and chat");
  const row = page.locator(".others button", { hasText: "Second" });
  await row.hover();
  const place = await row.boundingBox();
  await first.leave();
  await says(page, "2 people here");
  assert.deepEqual(await row.boundingBox(), place);

  await press(page, "Room settings");
  await press(page, "People");
  await says(page, "has left");
  const names = () => page.locator(".records .who").allTextContents();
  const order = await names();
  await second.build("wall", [0, 0], [9, 0]);
  await PlainClient.join(server, name, { name: "Third" });
  await until("the list is new", async () => (await names()).length === 3);
  assert.deepEqual(await names(), [...order, "Third"]);
});

test("a sheet takes the keys, and gives Space back as a slider does", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const paused = async () => (await server.room(name)).paused;
  await press(page, "Room settings");
  await page.getByRole("heading", { name: "Room settings" }).click();
  for (const key of ["Space", "e", "Escape"]) await page.keyboard.press(key);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press(page, "Invite");
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await button(page, "Brush").getAttribute("aria-pressed"), "true");
  await select(page, "wall", 0);
  await drag(page, [100, 100]);
  await until("a later stroke is in", async () => (await server.room(name)).counts.wall);
  assert.equal(await paused(), false);

  await page.getByRole("slider").click();
  await page.keyboard.press("Space");
  await until("it is paused", paused);
});

test("a ballot can be cast over a sheet and the phone's chat, and a lost vote says why", async (t) => {
  const url = `${server.url}/r/${await server.smallRoom({ controls: "vote" })}`;
  const voter = await openPage(t, browser, url, { device: devices["upright phone"] });
  const asker = await openPage(t, browser, url);
  await press(voter, "People and chat");
  await press(asker, "Pause");
  await press(voter, "Yes");
  await says(asker, "Paused, for everyone here");
  await fromMenu(voter, "Rooms");
  await press(asker, "Play");
  await press(voter, "No");
  await says(asker, "The vote did not pass. It had 1 for and 1 against, and needed more");
  await voter.getByRole("dialog").getByText("The vote did not pass.").waitFor();
});
