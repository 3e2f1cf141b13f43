// What has been typed is not lost: to a redraw, a closed sheet, a reload or another tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  connected,
  count,
  drag,
  fromMenu,
  hasMaterial,
  layouts,
  openOwnRoom,
  openPage,
  outOfReach,
  press,
  says,
  select,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const slime = '[material.slime]\nlike = "honey"\n';

/** Opens a room of the player's own that has this pack. */
async function roomWith(t, pack, device) {
  const { page, name, key } = await openOwnRoom(t, browser, server, { device });
  const path = `rooms/${name}/pack`;
  const put = (body) => server.json(path, { method: "PUT", key, body });
  await put(pack);
  await hasMaterial(page, "slime");
  const save = async () => {
    await press(page, "Save for everyone");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    return (await server.api(path)).text();
  };
  return { page, name, key, put, save, columns: () => server.json(`rooms/${name}/materials`) };
}

/** Types over what a field has, and lets the server's check of each key redraw the form. */
async function retype(page, field, text) {
  await field.selectText();
  for (const key of text) {
    const checked = /\d/.test(key) && page.waitForResponse("**/pack/trial");
    await page.keyboard.type(key);
    await checked;
  }
}

for (const [kind, device] of Object.entries(layouts)) {
  test(`${kind}: the material editor keeps what is typed, and names a mistake as the form does`, async (t) => {
    const reactions = ["salt", "oil"].map(
      (other) => `[[reaction]]\nactor = "slime"\nwith = "${other}"\ninto = "ice"\npercent = 20\n`,
    );
    const { page, save, columns } = await roomWith(t, [slime, ...reactions].join("\n"), device);
    await fromMenu(page, "Invent a material");
    const odds = page.getByRole("group", { name: "Reaction 1" }).getByLabel("% a tick");
    await retype(page, odds, "250");
    const problem = page.locator(".problem");
    await says(page, "in a reaction of slime, “% a tick” must be a percentage from 0 to 100.");
    assert.deepEqual(await outOfReach(problem), []);
    assert.equal(await odds.getAttribute("aria-invalid"), "true");
    await retype(page, odds, "2.5");

    await retype(page, page.getByLabel("Runniness"), "0");
    await says(page, "for slime, it needs a “Runniness, %” of more than 0");
    await retype(page, page.getByLabel("Runniness"), "45");
    await retype(page, page.getByLabel("Starts at"), "-15");
    await problem.waitFor({ state: "detached" });

    assert.match(await save(), /"salt"[^[]*percent = 2.5[^[]*\[\[.*"oil"[^[]*percent = 20/s);
    const { flow, celsius } = (await columns()).slime;
    assert.deepEqual([flow, celsius], [45, -15]);
  });

  test(`${kind}: a line of chat, a sign and a work's words outlast their boxes and a reload`, async (t) => {
    const { page } = await openOwnRoom(t, browser, server, { device });
    const boxes = {
      Message: () => press(page, "People and chat"),
      "A few words": () => fromMenu(page, "Publish"),
      Words: () => press(page, "Sign").then(() => drag(page, [100, 60])),
    };
    const field = (label) => page.getByLabel(label, { exact: true });
    for (const [label, open] of Object.entries(boxes)) {
      await open();
      await field(label).pressSequentially("half a");
      await press(page, "Close");
      await open();
      await field(label).press("End");
      await page.keyboard.type(" line");
      await press(page, "Close");
    }
    await page.reload();
    await connected(page);
    for (const [label, open] of Object.entries(boxes)) {
      await open();
      assert.equal(await field(label).inputValue(), "half a line");
      await press(page, "Close");
    }
    await boxes.Message();
    await press(page, "Send");
    await page.reload();
    await connected(page);
    await boxes.Message();
    await says(page, "half a line");
    assert.equal(await field("Message").inputValue(), "");
  });
}

test("a draft takes in what is saved elsewhere, and says where both changed one value", async (t) => {
  const { page, name, key, put, save, columns } = await roomWith(t, slime);
  await fromMenu(page, "Invent a material");
  await page.getByLabel("Weight").fill("900");
  await press(page, "Close");
  const jade = '# Green.\n[material.jade]\nlike = "stone"\n';
  const reaction = '[[reaction]]\nactor = "jade"\nwith = "oil"\ninto = "ice"\n';
  await put(`${slime}celsius = 50\n\n${jade}\n${reaction}`);
  await page.reload();
  await hasMaterial(page, "jade");
  await fromMenu(page, "Invent a material");
  await button(page.getByRole("dialog"), "Jade").waitFor();
  const text = await save();
  assert.ok(text.includes(jade) && text.includes(reaction), text);
  const { density, celsius } = (await columns()).slime;
  assert.deepEqual([density, celsius], [900, 50]);

  await fromMenu(page, "Invent a material");
  await press(page.getByRole("dialog"), "Slime");
  await page.getByLabel("Weight").fill("800");
  await put(text.replace("900", "700"));
  await says(page, "slime has been changed elsewhere too");
  assert.equal(await page.getByLabel("Weight").inputValue(), "800");
  await press(page, "Discard the changes");
  await press(page, "Discard them?");
  await until(
    "it is as saved",
    async () => (await page.getByLabel("Weight").inputValue()) === "700",
  );

  // Another save comes between this one's reading and its writing.
  await page.getByLabel("Weight").fill("600");
  const late = `${text.replace("900", "700")}\n[material.grit]\nlike = "sand"\n`;
  await page.route(/pack\?/, (route) => put(late).then(() => route.continue()), { times: 1 });
  await press(page, "Save for everyone");
  await says(page, "the pack has been changed since it was read");
  await save();
  const all = await server.json(`rooms/${name}/materials`, { key });
  assert.deepEqual([all.slime.density, "grit" in all], [600, true]);
});

test("removing a material leaves those that started like it as they were, and stops a friend's brush", async (t) => {
  const pack = `
    [material.rock]
    like = "stone"
    density = 3000
    texture = "rock"
    heated = { celsius = 300, into = "water" }
    [material.slime]
    like = "rock"
    heated = { celsius = 400 }
    cooled = { celsius = -50, into = "rock" }
    [[reaction]]
    actor = "slime"
    with = ["rock", "oil"]
    into = "ice"
  `;
  const { page, name, save, columns } = await roomWith(t, pack);
  const before = await columns();
  const friend = await openPage(t, browser, `${server.url}/r/${name}`);
  await select(friend, "rock", 3);
  await fromMenu(page, "Invent a material");
  await press(page.getByRole("dialog"), "Rock");
  await drag(friend, [90, 116], [110, 116], async () => {
    await until("the owner sees it", () => count(page, "rock"));
    await press(page, "Remove rock");
    await press(page, "Remove it?");
    await page.getByLabel(/cells of rock become/).selectOption("glass");
    // Some of these strokes are on their way when the material goes.
    await friend.evaluate(() => {
      const frame = document.querySelector(".frame");
      let x = 0;
      window.waving = setInterval(() => {
        const { x: clientX, y: clientY } = sandlot.toScreen(60 + (x++ % 80), 116);
        const move = { pointerId: 1, buttons: 1, clientX, clientY };
        frame.dispatchEvent(new PointerEvent("pointermove", move));
      }, 5);
    });
    assert.match(await save(), /with = \[ "oil" \]/);
    await says(friend, "This room no longer has rock.");
    await friend.evaluate(() => clearInterval(waving));
    await connected(friend);
    await friend.mouse.move(700, 300, { steps: 5 });
  });
  assert.deepEqual(Object.keys((await agreed(server, name, [page, friend])).counts), ["glass"]);
  assert.deepEqual((await columns()).slime, { ...before.slime, cooled: before.stone.cooled });
});
