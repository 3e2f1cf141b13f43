// Names, chat, following, invitations and rooms.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  connected,
  count,
  devices,
  drag,
  moveTo,
  openPage,
  press,
  select,
  shows,
  toScreen,
} from "../support/browser.js";
import { startServer, until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const odd = '<i>"Zoë"</i> 👩‍🔬 שלום\\';

for (const [kind, device] of Object.entries(devices)) {
  test(`${kind}: a name, chat and a ping reach others as typed, and a view can be followed`, async (t) => {
    const url = `${server.url}/r/${await server.smallRoom()}`;
    const page = await openPage(t, browser, url, { device });
    const friend = await openPage(t, browser, url);
    await press(page, "People and chat");
    await page.getByLabel("Your name").fill(odd);
    await press(page, "Your colour");
    await press(page, "Cyan");
    await page.getByLabel("Message").fill(`<img src=x> ${odd}`);
    await press(page, "Send");
    await press(friend, "People and chat");
    await friend.locator(".chat p").waitFor();
    assert.deepEqual(await friend.locator(".chat bdi").allTextContents(), [
      odd,
      `<img src=x> ${odd}`,
    ]);

    await page.locator(".others button").click();
    await select(friend, "salt-water");
    await moveTo(friend, 30, 100);
    await page.locator(".cursor.other small", { hasText: "Salt water" }).waitFor();
    for (let turn = 0; turn < 4; turn++) await friend.mouse.wheel(0, -150);
    const frame = await page.locator(".frame").boundingBox();
    await until(
      "the view follows",
      async () => (await toScreen(page, 150, 100)).x > frame.x + frame.width,
    );

    await press(page, "Close");
    await press(page, "Ping");
    await drag(page, [30, 100]);
    assert.equal(await friend.locator(".mark bdi").textContent(), odd);

    await page.reload();
    await connected(page);
    await press(page, "People and chat");
    assert.equal(await page.getByLabel("Your name").inputValue(), odd);
    assert.equal(await page.locator(".chat p").count(), 1);
  });

  test(`${kind}: a new room from a starter is listed, with its title and a thumbnail`, async (t) => {
    const page = await openPage(t, browser, server.url, { device });
    const title = `${kind} ${odd}`;
    await page.locator("h1 button").click();
    await press(page, "New room");
    await page.getByLabel("Name").fill(title);
    await press(page, "Hourglass");
    await press(page, "Make the room");
    await page.waitForURL(/\/r\/.*-i-zo-i$/);
    await connected(page);
    assert.ok((await count(page, "glass")) > 1000);
    assert.equal(await page.title(), `${title} · Sandlot`);

    await page.locator("h1 button").click();
    const card = page.locator("a.card[aria-current=true]");
    assert.equal(await card.locator("span").textContent(), `${title} 1`);
    await until("its thumbnail loads", () =>
      card.locator("img").evaluate((i) => i.naturalWidth === 256),
    );
  });

  test(`${kind}: with no address for others, the invitation asks once`, async (t) => {
    const page = await openPage(t, browser, `${server.url}/r/party`, { device });
    await press(page, "Invite");
    await page.getByLabel("This computer's address").fill("192.168.1.20");
    await press(page, "Use it");
    await page.reload();
    await press(page, "Invite");
    assert.equal(
      await page.getByLabel("Link", { exact: true }).inputValue(),
      `http://192.168.1.20:${server.port}/r/party`,
    );
    await page.getByRole("img", { name: "QR code" }).waitFor();
  });
}

test("the invitation prefers the public address, then the LAN's, and copies without the clipboard API", async (t) => {
  const named = await startServer({ args: ["--public-url", "https://sand.example/play/"] });
  const insecure = (page) =>
    page.addInitScript(() => {
      delete Navigator.prototype.clipboard;
      addEventListener("copy", () => {
        window.copied = String(getSelection());
      });
    });
  const page = await openPage(t, browser, `${named.url}/r/party`, { before: insecure });
  t.after(() => named.stop());
  await press(page, "Invite");
  await press(page, "Copy");
  await button(page, "Copied").waitFor();
  assert.equal(await page.evaluate(() => window.copied), "https://sand.example/play/r/party");

  await page.route("**/api/server", (route) =>
    route.fulfill({ json: { public_url: null, lan_urls: ["http://10.0.0.7:80"] } }),
  );
  await press(page, "Close");
  await press(page, "Invite");
  assert.equal(
    await page.getByLabel("Link", { exact: true }).inputValue(),
    "http://10.0.0.7:80/r/party",
  );
});

test("a watcher has no tools and cannot draw, and sees what others do", async (t) => {
  const url = `${server.url}/r/${await server.smallRoom()}`;
  const [player, watcher] = [
    await openPage(t, browser, url),
    await openPage(t, browser, `${url}?watch`),
  ];
  assert.equal(await watcher.getByRole("button").count(), 0);
  await drag(watcher, [50, 50]);
  await select(player, "wall", 2);
  await drag(player, [80, 50]);
  await shows(watcher, 80, 50, "wall");
  assert.equal(await count(watcher, "sand"), 0);
});
