// Owners, links, the host's page, and life behind nginx.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  connected,
  draw,
  openPage,
  press,
  says,
  shows,
  stateOf,
} from "../support/browser.js";
import { sandlot, sourceRoot, startServer, until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { freePort, startNginx } from "../support/servers.js";
import { browser, server } from "../support/shared.js";

const field = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();

async function makeInviteOnly(owner, { withGuests = false } = {}) {
  await press(owner, "Room settings");
  const saved = owner.waitForResponse((response) => response.request().method() === "PATCH");
  await owner.getByLabel("Who can come").selectOption("invite-only");
  if (withGuests) await press(owner, "Send them away");
  await saved;
  await press(owner, "Close");
}

/** Opens the invitation, and gives its link. */
async function invitation(page, { watch = false } = {}) {
  await press(page, "Invite");
  const address = page.getByLabel("This computer's address");
  await address.or(page.getByRole("textbox", { name: "Link", exact: true })).waitFor();
  if (await address.isVisible()) {
    await address.fill("127.0.0.1");
    await press(page, "Use it");
  }
  if (watch) await page.getByLabel("To watch, with no tools").check();
  return field(page, "Link");
}

test("an invite-only room's links let friends draw or watch, until they are revoked", async (t) => {
  const url = `${server.url}/r/club`;
  const owner = await openPage(t, browser, url);
  const stranger = await openPage(t, browser, url);
  await until("the owner sees them", async () => (await stateOf(owner)).players === 2);
  await makeInviteOnly(owner, { withGuests: true });
  await says(stranger, "this room is invite-only");

  const toWatch = await invitation(owner, { watch: true });
  await press(owner, "Close");
  const watcher = await openPage(t, browser, toWatch.replace("?watch", ""));
  await says(watcher, "Your link is for watching");
  assert.equal(await button(watcher, "Brush").count(), 0);

  await stranger.goto(await invitation(owner));
  await connected(stranger);
  assert.equal(stranger.url(), url, "the key is taken out of the address");
  await draw(stranger, "wall", 2, [500, 300], [510, 300]);
  await shows(watcher, 505, 300, "wall");

  await press(owner, "Revoke this link");
  await press(owner, "Send away all who came by it?");
  await says(stranger, "this room is invite-only");
  await connected(watcher);
});

test("an owner locks, limits, mutes, bans, hands on and deletes a room", async (t) => {
  const url = `${server.url}/r/ruled`;
  const owner = await openPage(t, browser, url);
  const guest = await openPage(t, browser, url);
  assert.equal(await button(guest, "Room settings").count(), 0);
  await press(owner, "Room settings");
  await owner.getByLabel("Lock drawing").check();
  await says(guest, "The owner has locked drawing");
  await owner.getByLabel("Lock drawing").uncheck();

  await press(owner, "Materials");
  await owner.getByRole("dialog").getByRole("button", { name: "Sand", exact: true }).click();
  await guest.getByRole("button", { name: "Water", exact: true, pressed: true }).waitFor();
  await press(guest, "Powders shelf");
  assert.ok(await button(guest, "Sand").isDisabled());
  await press(owner, "People");
  await owner.getByRole("dialog").getByRole("button", { name: "Mute" }).click();
  await press(guest, "People and chat");
  await guest.getByPlaceholder("The owner has muted you").waitFor();
  await press(owner, "Ban");
  await says(guest, "you are banned from this room");
  await press(owner, "Unban");
  await button(owner, "Ban").waitFor();
  await press(guest, "Try again");
  await connected(guest);

  await press(owner, "Room");
  await press(owner, "Show the owner link");
  const heir = await openPage(t, browser, await field(owner, "Owner link"));
  await press(heir, "Room settings");
  await press(heir, "Delete the room");
  await press(heir, "Delete it for good?");
  await says(guest, "this room has been deleted");
  assert.equal((await server.api("rooms/ruled")).status, 404);
});

test("the host's link lists rooms with their load, and closes and deletes them", async (t) => {
  const own = await startServer({ args: ["--expire-days", "30"] });
  t.after(() => own.stop());
  const name = await own.smallRoom({ title: "<b>Hidden</b>", listed: false });
  const player = await openPage(t, browser, `${own.url}/r/${name}`);
  const host = await openPage(t, browser, own.url);
  await host.goto(`${own.url}/admin`);
  await says(host, "sandlot admin-link");
  await host.goto("about:blank");
  await host.goto(
    sandlot(["admin-link", "--data", own.data, "--public-url", own.url]).stdout.trim(),
  );
  await says(host, "nobody has visited for 30 days");
  const row = host.getByRole("listitem").filter({ hasText: "<b>Hidden</b>" });
  await row.getByText("private · 1 playing").waitFor();
  await row.getByRole("button", { name: "Close" }).click();
  await says(player, "the host has closed this room");
  await row.getByRole("button", { name: "Open" }).waitFor();
  await row.getByRole("button", { name: "Delete" }).click();
  await row.getByRole("button", { name: "Delete it for good?" }).click();
  await row.waitFor({ state: "detached" });
});

const shipped = readFileSync(join(sourceRoot, "deploy/nginx.conf"), "utf8");
const mounts = {
  "at the root": { path: "", location: "/", upstream: "/" },
  "under a sub-path": { path: "/sand", location: "/sand/", upstream: "/" },
  "under a sub-path with no slash in its location": {
    path: "/sand",
    location: "/sand",
    upstream: "/",
  },
  "under a sub-path that it leaves on": {
    path: "/sand",
    location: "/sand",
    upstream: "",
    told: true,
  },
};
for (const [how, { path, location, upstream, told }] of Object.entries(mounts)) {
  test(`behind nginx, ${how}`, async (t) => {
    const port = await freePort();
    const root = `http://127.0.0.1:${port}${path}`;
    const own = await startServer({
      args: ["--trusted-proxy", "127.0.0.1", ...(told ? ["--public-url", root] : [])],
    });
    const nginx = await startNginx(
      shipped
        .replace(/^location \//m, `location ${location}`)
        .replace("8080/", own.port + upstream),
      port,
    );
    t.after(() => Promise.all([nginx.stop(), own.stop()]));

    const owner = await openPage(t, browser, root);
    for (const address of [`${root}/`, `${root}/r/behind/`, `${root}/r/behind`]) {
      await owner.goto(address);
      await connected(owner);
    }
    await makeInviteOnly(owner);
    const link = await invitation(owner);
    assert.match(link, new RegExp(`^${root}/r/behind#key=d`));
    const friend = await openPage(t, browser, link);
    await draw(friend, "wall", 2, [500, 300], [510, 300]);
    await shows(owner, 505, 300, "wall");
    const secret = await friend.evaluate(() => localStorage.getItem("sandlot.secret"));
    for (const hidden of [secret, link.split("=")[1]]) assert.ok(!nginx.log().includes(hidden));
  });
}

test("a guest's page that was offline when a listed room was deleted does not make it again", async (t) => {
  const { name, owner_key } = await server.json("rooms", {
    method: "POST",
    body: { title: "Quay" },
  });
  const proxy = await startProxy(server.port);
  t.after(() => proxy.stop());
  const guest = await openPage(t, browser, `${proxy.url}/r/${name}`);
  proxy.refusing = true;
  proxy.cut();
  await says(guest, "Your strokes are kept");
  await server.json(`rooms/${name}`, { method: "DELETE", key: `.${owner_key}` });
  proxy.refusing = false;
  await says(guest, "this room has been deleted");
  assert.equal((await server.api(`rooms/${name}`)).status, 404);
});
