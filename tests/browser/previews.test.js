// What a tool shows that it will do is what it does, and a picture stays a picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  agreed,
  button,
  cellAt,
  count,
  drag,
  moveTo,
  openPage,
  phone,
  press,
  select,
  shows,
} from "../support/browser.js";
import { colourOf, logo, svgFile } from "../support/pictures.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const previewed = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector(".preview .spans");
    const { data = [] } =
      canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height) ?? {};
    return data.filter((value, i) => i % 4 === 3 && value > 0).length;
  });
const previews = (page, cells) =>
  until(`${cells} cells are previewed`, async () => (await previewed(page)) === cells);

async function openRoom(t, plan, options) {
  const name = await server.smallRoom(plan);
  return [await openPage(t, browser, `${server.url}/r/${name}`, options), name];
}

async function box(page, material, from, to, whileDown) {
  await select(page, material, 0);
  await press(page, "Rectangle");
  await drag(page, from, to, whileDown);
}

async function addPicture(page, file) {
  await press(page, "Menu");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, "Add a picture"),
  ]);
  assert.ok(await chooser.element().evaluate((input) => input.isConnected), "or iOS may lose it");
  await chooser.setFiles(file);
}

test("a shape previews the cells that it paints: none over wood, and a few seeds", async (t) => {
  const [page, name] = await openRoom(t);
  await press(page, "Pause");
  await box(page, "wood", [40, 20], [59, 99]);
  await box(page, "glass", [30, 50], [69, 59], () => previews(page, 200));
  let seeds = 0;
  await box(page, "seed", [80, 20], [180, 100], async () => {
    await until("the whole box is previewed", async () => (await previewed(page)) > 5);
    seeds = await previewed(page);
  });
  assert.ok(seeds < 60);

  await select(page, "sand");
  await press(page, "Fill");
  await drag(page, [50, 30], undefined, () => previews(page, 0));
  await page.getByText("Sand does not cover wood").waitFor();
  assert.deepEqual((await agreed(server, name, [page])).counts, {
    wood: 1600,
    glass: 200,
    seed: seeds,
  });
  await press(page, "Over anything");
  await drag(page, [50, 30], undefined, () => previews(page, 1600));
  await shows(page, 50, 30, "sand");
  assert.equal(await count(page, "sand"), 1600);
});

test("a fill's preview follows the world and the view under a still pointer", async (t) => {
  const [page, name] = await openRoom(t);
  await select(page, "wall");
  await press(page, "Fill");
  await moveTo(page, 100, 60);
  await previews(page, 200 * 120);
  const friend = await openPage(t, browser, `${server.url}/r/${name}`);
  await box(friend, "water", [0, 55], [199, 119]);
  await previews(page, 200 * 65);

  await page.mouse.wheel(0, -120);
  await button(page, "Minimap").waitFor();
  await page.keyboard.press("ArrowUp");
  await previews(page, 200 * 55);
  await page.mouse.down();
  await page.mouse.up();
  await shows(page, 0, 0, "wall");
  assert.equal(await count(page, "wall"), 200 * 55);
});

test("an SVG holds its shape and its colours, falls if asked to, and a clear one is refused", async (t) => {
  const [page, name] = await openRoom(t);
  await addPicture(page, svgFile(""));
  await page.getByText("it is wholly transparent").waitFor();
  await addPicture(page, logo);
  await button(page, "Let it fall").waitFor();
  await drag(page, [100, 50]);
  const { counts } = await agreed(server, name, [page]);
  assert.deepEqual(Object.keys(counts), ["mosaic"]);
  assert.deepEqual(await colourOf(page, 60, 50), [255, 255, 255]);
  assert.deepEqual(await colourOf(page, 140, 50), [0x88, 0xcc, 0xee]);

  await press(page, "Undo");
  await press(page, "Let it fall");
  await drag(page, [100, 50]);
  assert.deepEqual((await agreed(server, name, [page])).counts, { confetti: counts.mosaic });
  assert.equal(await cellAt(page, 60, 50), "empty");
  assert.deepEqual(await colourOf(page, 60, 119), [255, 255, 255]);
});

test("a guest holds an allowed material, and a picture lands whole or not at all", async (t) => {
  const body = { width: 200, height: 120, materials: ["stone", "wax", "honey"] };
  const { name, owner_key } = await server.json("rooms", { method: "POST", body });
  const page = await openPage(t, browser, `${server.url}/r/${name}`);
  await page.getByRole("button", { name: "Honey", pressed: true }).waitFor();
  assert.deepEqual(await page.locator(".swatch").allTextContents(), ["Honey", "Stone", "Wax"]);

  await addPicture(page, logo);
  await page.locator(".preview .clip").waitFor();
  const change = { method: "PATCH", key: `.${owner_key}`, body: { materials: ["stone"] } };
  await server.json(`rooms/${name}/settings`, change);
  await page.locator(".preview .clip").waitFor({ state: "detached" });
  await drag(page, [100, 50]);
  await page.getByText("That cannot be pasted here: the owner does not allow wax").waitFor();
  assert.deepEqual((await agreed(server, name, [page])).counts, {});

  await addPicture(page, logo);
  await page.locator(".preview .clip").waitFor();
  await drag(page, [100, 50]);
  assert.deepEqual((await agreed(server, name, [page])).counts, { stone: 140 * 35 });
});

test("on touch, Done lays the picture that waits beside it, once, and Cancel does not", async (t) => {
  const [page, name] = await openRoom(t, {}, { device: phone });
  const cellsAfter = async (...steps) => {
    await addPicture(page, logo);
    await page.locator(".preview .clip").waitFor();
    for (const step of steps) await (Array.isArray(step) ? drag(page, step) : press(page, step));
    await button(page, "Done").waitFor({ state: "detached" });
    return (await agreed(server, name, [page])).counts.mosaic ?? 0;
  };
  assert.equal(await cellsAfter("Cancel"), 0);
  assert.equal(await cellsAfter([100, 20], "Done"), 140 * 35);
  assert.equal(await cellsAfter("Done"), 2 * 140 * 35);
});

test("after Copy, Ctrl+V pastes that and not an older picture; a middle-drag pastes nothing", async (t) => {
  const before = (page) => page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const [page, name] = await openRoom(t, {}, { before });
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(10, 10);
    canvas.getContext("2d").fillRect(0, 0, 10, 10);
    await navigator.clipboard.write([
      new ClipboardItem({ "image/png": await canvas.convertToBlob() }),
    ]);
    window.pastes = 0;
    addEventListener("paste", () => window.pastes++);
  });
  await moveTo(page, 100, 60);
  await page.mouse.down({ button: "middle" });
  await moveTo(page, 110, 60);
  await page.mouse.up({ button: "middle" });

  await box(page, "wood", [20, 40], [29, 49]);
  await press(page, "Select");
  await drag(page, [15, 35], [35, 55]);
  assert.equal(await page.evaluate(() => window.pastes), 0);
  await press(page, "Copy");
  await press(page, "Done");
  await page.keyboard.press("Control+v");
  await button(page, "Done").waitFor();
  await drag(page, [100, 60]);
  assert.deepEqual((await agreed(server, name, [page])).counts, { wood: 200 });
});
