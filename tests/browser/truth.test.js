// What the page says has happened, has happened.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  connected,
  count,
  draw,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
  shows,
  stateOf,
} from "../support/browser.js";
import { PlainClient, text } from "../support/plain_client.js";
import { startServer, until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { browser, server } from "../support/shared.js";

const chatOf = (page) => page.locator(".chat p:not(.unsent) bdi:not(.who)").allTextContents();
const hasChat = (page, lines) =>
  until(`the chat is ${lines}`, async () => String(await chatOf(page)) === String(lines));

async function say(page, words) {
  await page.getByLabel("Message", { exact: true }).fill(words);
  await press(page, "Send");
}

async function ownRoomThroughProxy(t) {
  const proxy = await startProxy(server.port);
  const own = await openOwnRoom(t, browser, server, { url: proxy.url });
  t.after(() => proxy.stop());
  const goOffline = () => {
    proxy.refusing = true;
    proxy.cut();
    return says(own.page, /Reconnecting…|The connection is lost/);
  };
  return { ...own, proxy, goOffline };
}

test("offline, nothing is cleared or saved, and a line of chat waits", async (t) => {
  const { page, name, proxy, goOffline } = await ownRoomThroughProxy(t);
  await draw(page, "wall", 0, [50, 50], [59, 50]);
  await agreed(server, name, [page]);
  await press(page, "People and chat");
  proxy.hold();
  await say(page, "into a dead socket");
  await says(page, "Sending…");
  await goOffline();
  proxy.release();
  await press(page, "Clear");
  assert.equal(await count(page, "wall"), 10);
  assert.equal(await button(page, "Take it back").count(), 0);
  proxy.refusing = false;
  await hasChat(page, ["into a dead socket"]);
  assert.deepEqual((await PlainClient.join(server, name)).lines, ["into a dead socket"]);
  assert.equal((await agreed(server, name, [page])).counts.wall, 10);

  await press(page, "Room settings");
  const lock = page.getByLabel("Lock drawing");
  const title = page.getByRole("textbox", { name: "Name", exact: true });
  await lock.waitFor();
  await goOffline();
  await title.fill("Unsaved");
  await lock.click();
  await says(page, "That did not work: the server cannot be reached.");
  await until(
    "neither is shown",
    async () => !(await lock.isChecked()) && !(await title.inputValue()),
  );
});

test("chat outlasts a restart, and a line that repeats one before it is shown", async (t) => {
  let own = await startServer();
  const page = await openPage(t, browser, `${own.url}/r/talk`);
  t.after(() => own.stop());
  await press(page, "People and chat");
  await say(page, "hi");
  await hasChat(page, ["hi"]);
  await own.stop();
  own = await startServer({ port: own.port, data: own.data });
  await say(page, "hi");
  await hasChat(page, ["hi", "hi"]);
  await page.reload();
  await press(page, "People and chat");
  await hasChat(page, ["hi", "hi"]);
});

test("the chat holds still for a reader, stays read, and loses a vandal's lines", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  const vandal = await PlainClient.join(server, name, { name: "\u200b" });
  await press(page, "People and chat");
  for (let i = 0; i < 15; i++) vandal.send(8, text(`rude ${"words ".repeat(20)}`));
  await until("they are shown", async () => (await chatOf(page)).length === 15);
  assert.equal(await page.locator(".chat .who").first().textContent(), "Guest");
  const log = page.getByRole("log");
  await log.evaluate((box) => {
    box.scrollTop = 0;
    return new Promise((done) => box.addEventListener("scroll", done));
  });
  vandal.send(8, text("one more"));
  await button(page, "New messages").waitFor();
  assert.equal(await log.evaluate((box) => box.scrollTop), 0);
  await press(page, "New messages");
  await page.reload();
  await connected(page);
  assert.equal(await page.locator(".unread").count(), 0);

  await press(page, "People and chat");
  await say(page, "kind");
  await until("it is said", () => vandal.lines.includes("kind"));
  const people = await server.json(`rooms/${name}/people`, { key });
  const { id } = people.find(({ owner }) => !owner);
  await server.json(`rooms/${name}/people/${id}/remove-work`, { key, method: "POST" });
  await hasChat(page, ["kind"]);
});

test("two owners' changes to the materials add up", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  const settings = (options) => server.json(`rooms/${name}/settings`, { key, ...options });
  await press(page, "Room settings");
  await press(page, "Materials");
  const chip = (label) => button(page.getByRole("dialog"), label);
  await chip("Acid").waitFor();
  await settings({ method: "PATCH", body: { bar: ["acid"] } });
  await chip("Lava").click();
  await chip("Acid").and(page.locator("[aria-pressed=false]")).waitFor();
  await until("both are barred", async () => {
    const { materials } = await settings();
    return materials.includes("sand") && !materials.some((m) => ["acid", "lava"].includes(m));
  });
  const all = await settings({ method: "PATCH", body: { allow: ["acid", "lava"] } });
  assert.equal(all.materials, null);
});

test("the timeline grows, counts rests, and restores only what it shows", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  const friend = await PlainClient.join(server, name, { name: "Friend" });
  const history = (options) => server.json(`rooms/${name}/history`, { key, ...options });
  await friend.build("wall", [0, 0], [9, 0]);
  const { id } = await history({ method: "POST", body: { label: "Ten" } });
  await page.route(`**/history/${id - 1}`, (route) =>
    route.fulfill({ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" }),
  );
  await press(page, "History");
  await button(page, "Restore").click({ trial: true });
  const slider = page.getByRole("slider", { name: "Moment" });
  const end = await slider.inputValue();
  await slider.fill("0");
  await says(page, "That moment cannot be shown: the server cannot be reached (error 502).");
  await until("the slider is back", async () => (await slider.inputValue()) > 0);
  const clock = await slider.getAttribute("aria-valuetext");

  const { at } = (await history()).at(-1);
  await until("the room has rested", () => Date.now() / 1000 > at + 2.2);
  await friend.build("wall", [0, 5], [9, 5]);
  await until("it grows", async () => Number(await slider.getAttribute("max")) > Number(end));
  assert.equal(await count(page, "wall"), 10);
  await slider.fill(await slider.getAttribute("max"));
  await shows(page, 5, 5, "wall");
  await until(
    "its time is later",
    async () => (await slider.getAttribute("aria-valuetext")) !== clock,
  );

  await slider.fill("0");
  await until("the slider is back", async () => (await slider.inputValue()) > 0);
  const restored = page.waitForResponse("**/restore");
  await press(page, "Restore");
  await restored;
  assert.equal((await server.room(name)).counts.wall, 20);
});

test("everyone is told of a clear and a restore, and chat does not hide the way back", async (t) => {
  const before = (page) => page.addInitScript(() => localStorage.setItem("sandlot.name", "Ana"));
  const { page, name } = await openOwnRoom(t, browser, server, { before });
  const guest = await openPage(t, browser, `${server.url}/r/${name}`);
  await draw(guest, "wall", 0, [50, 50], [59, 50]);
  await agreed(server, name, [page, guest]);
  await press(page, "Clear");
  await says(guest, /Ana.* cleared the world/);
  assert.equal(await button(guest, "Take it back").count(), 0);
  (await PlainClient.join(server, name)).send(8, text("oh no"));
  await says(page, "oh no");
  await press(page, "Take it back");
  await says(guest, /Ana.* restored the room/);
  await shows(guest, 55, 50, "wall");
});

test("a guest who is sent away cannot draw, and a deleted room says so", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server, {
    plan: { visibility: "invite-only" },
  });
  const { links } = await server.json(`rooms/${name}/settings`, { key });
  const guest = await openPage(t, browser, `${server.url}/r/${name}#key=${links.draw}`);
  await server.json(`rooms/${name}/links/draw`, { key, method: "DELETE" });
  await says(guest, "this room is invite-only");
  await draw(guest, "wall", 2, [50, 50], [59, 50]);
  assert.equal(await count(guest, "wall"), 0);

  await fromMenu(page, "Room settings");
  await press(page, "Delete the room");
  await press(page, "Delete it for good?");
  await button(page, "Other rooms").click({ trial: true });
  await says(page, "Disconnected");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("two tabs are one person, who is still followed after either page reloads", async (t) => {
  const url = `${server.url}/r/${await server.smallRoom()}`;
  const [page, friend] = [await openPage(t, browser, url), await openPage(t, browser, url)];
  const tab = await friend.context().newPage();
  await tab.goto(url);
  await until("the tab is in", async () => (await stateOf(page)).players === 3);
  await press(page, "People and chat");
  await says(page, "2 people here");
  await page.locator(".others button").click();
  await tab.close();
  await friend.goto("about:blank");
  await says(page, "Waiting to follow");
  await friend.goto(url);
  await says(page, "Following");
  await page.reload();
  await says(page, "Following");

  await press(friend, "People and chat");
  const field = friend.getByLabel("Your name");
  const name = await field.inputValue();
  await field.fill("\u200b");
  await field.press("Enter");
  assert.equal(await field.inputValue(), name);
});
