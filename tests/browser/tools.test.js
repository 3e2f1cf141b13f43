// The tools, the palette and files, on a desktop and on a phone held both ways.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  agreed,
  button,
  cellAt,
  connected,
  count,
  devices,
  drag,
  openOwnRoom,
  openPage,
  press,
  says,
  select,
  shows,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { browser, server } from "../support/shared.js";

async function fromMenu(page, item, event) {
  await press(page, "Menu");
  return (await Promise.all([page.waitForEvent(event), press(page, item)]))[0];
}

for (const [kind, device] of Object.entries(devices)) {
  const openSmallRoom = async (t, url = server.url) => {
    const name = await server.smallRoom();
    return [await openPage(t, browser, `${url}/r/${name}`, { device }), name];
  };

  test(`${kind}: shapes are previewed, and are predicted before the server hears of them`, async (t) => {
    const proxy = await startProxy(server.port);
    const [page, name] = await openSmallRoom(t, proxy.url);
    t.after(() => proxy.stop());
    await select(page, "wall", 0);
    const shape = async (tool, from, to, [x, y], material) => {
      await press(page, tool);
      proxy.hold();
      await drag(page, from, to, async () => {
        await page.locator(".preview .spans").waitFor();
        assert.notEqual(await cellAt(page, x, y), material);
      });
      await shows(page, x, y, material);
      proxy.release();
    };
    const hint = page.getByText("Press and hold to pour");
    await hint.waitFor();
    await shape("Line", [10, 40], [60, 40], [35, 40], "wall");
    await hint.waitFor({ state: "detached" });
    await shape("Rectangle", [10, 50], [39, 69], [20, 60], "wall");
    assert.equal(await count(page, "wall"), 51 + 600);
    await press(page, "Outline only");
    await shape("Ellipse", [80, 50], [140, 100], [110, 100], "wall");
    await select(page, "wood");
    await shape("Fill", [110, 75], [110, 75], [100, 70], "wood");
    assert.equal(await cellAt(page, 81, 51), "empty");
    assert.equal((await agreed(server, name, [page])).repairs, 0);
  });

  test(`${kind}: the square brush, pick, replace, heat, cool and the readout`, async (t) => {
    const [page] = await openSmallRoom(t);
    await select(page, "iron", 5);
    await press(page, "Square brush");
    await drag(page, [50, 70]);
    await shows(page, 55, 75, "iron");
    await select(page, "glass");
    await press(page, "Replace");
    await drag(page, [58, 70]);
    await shows(page, 55, 70, "glass");
    assert.equal(await count(page, "glass"), 33);

    await press(page, "Pick");
    await drag(page, [47, 70]);
    await page.locator(".about > :first-child", { hasText: "Iron" }).waitFor();
    for (const [tool, reading] of [
      ["Cool", /Iron · -\d+ °C/],
      ["Heat", /Iron · \d{3} °C/],
    ]) {
      await press(page, tool);
      await drag(page, [47, 70], undefined, () =>
        page.locator(".readout").getByText(reading).waitFor(),
      );
    }
  });

  test(`${kind}: copy, flip, rotate, paste, and a stamp that outlasts the page`, async (t) => {
    const [page, name] = await openSmallRoom(t);
    await press(page, "Line");
    for (const [material, from, to] of [
      ["wall", [20, 60], [40, 60]],
      ["wood", [41, 60], [60, 60]],
    ]) {
      await select(page, material, 0);
      await drag(page, from, to);
    }
    await shows(page, 60, 60, "wood");
    await press(page, "Select");
    await drag(page, [20, 50], [60, 70]);
    await press(page, "Copy");
    await press(page, "Flip");
    await drag(page, [40, 100]);
    await shows(page, 20, 100, "wood");
    await press(page, "Rotate");
    await press(page, "Keep");
    await page.getByText("on your shelf").waitFor();
    await agreed(server, name, [page]);

    await page.reload();
    await connected(page);
    await press(page, "Stamps");
    await press(page, "Stamp 1");
    await button(page, "Done").waitFor();
    await drag(page, [150, 80]);
    await shows(page, 150, 60, "wood");
    assert.deepEqual((await agreed(server, name, [page])).counts, { wall: 63, wood: 60 });
  });

  test(`${kind}: the palette has categories, search, recent picks and descriptions`, async (t) => {
    const [page] = await openSmallRoom(t);
    await press(page, "Liquids shelf");
    await press(page, "Honey");
    await page.getByRole("searchbox").fill("sodi");
    await page.keyboard.press("Enter");
    await page.getByText("Reacts with water, salt water, acid, fire.").waitFor();
    await press(page, "Recent shelf");
    assert.deepEqual((await page.locator(".swatch").allTextContents()).slice(0, 3), [
      "Sodium",
      "Honey",
      "Sand",
    ]);

    const last = page.locator(".swatch").last();
    await select(page, (await last.textContent()).toLowerCase());
    await until("the chosen one is in sight", async () => {
      const { x, y, width, height } = await last.boundingBox();
      const screen = page.viewportSize();
      return x + width <= screen.width + 1 && y + height <= screen.height + 1;
    });
  });

  test(`${kind}: a world is saved and opened, a picture becomes materials, a bad file is refused`, async (t) => {
    const [page, name] = await openSmallRoom(t);
    const open = async (item, file) => (await fromMenu(page, item, "filechooser")).setFiles(file);
    await select(page, "wood", 20);
    await drag(page, [100, 80]);
    await shows(page, 100, 80, "wood");
    const saved = await agreed(server, name, [page]);
    const world = await (await fromMenu(page, "Save the world", "download")).path();
    const png = readFileSync(await (await fromMenu(page, "Export a PNG", "download")).path());
    assert.equal(png.readUInt32BE(16), 200);

    await open("Add a picture", { name: "a.png", mimeType: "image/png", buffer: png });
    await button(page, "Done").waitFor();
    await drag(page, [100, 70]);
    await until("the picture is laid", async () => (await count(page, "empty")) < 15_000);
    await open("Open a world", world);
    await until("the world is back", async () => (await server.room(name)).hash === saved.hash);

    for (const [file, mimeType, buffer, why] of [
      ["a.sandlot", "text/plain", Buffer.from("hello"), /a.sandlot was not opened: line 1/],
      ["b.png", "image/png", Buffer.from("hello"), /not a picture/],
      [
        "c.sandlot",
        "text/plain",
        Buffer.alloc(17 << 20),
        /c.sandlot was not opened: an upload is at most 16 MB/,
      ],
    ].slice(0, page.isTouch ? 2 : 3)) {
      await open("Open a world", { name: file, mimeType, buffer });
      await page.getByText(why).waitFor();
    }
    assert.equal((await agreed(server, name, [page])).hash, saved.hash);
  });
}

test("a picture can be dropped or pasted, and a video recorded", async (t) => {
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`);
  for (const type of ["drop", "paste"]) {
    await page.evaluate(async (how) => {
      const canvas = new OffscreenCanvas(10, 10);
      canvas.getContext("2d").fillRect(0, 0, 10, 10);
      const data = new DataTransfer();
      data.items.add(new File([await canvas.convertToBlob()], "a.png", { type: "image/png" }));
      dispatchEvent(
        how === "drop"
          ? new DragEvent(how, { dataTransfer: data })
          : new ClipboardEvent(how, { clipboardData: data }),
      );
    }, type);
    await press(page, "Done");
  }
  await press(page, "Menu");
  await press(page, "Record a video");
  await drag(page, [100, 50], undefined, () =>
    until("a pile grows", async () => (await count(page, "sand")) > 900),
  );
  const [video] = await Promise.all([page.waitForEvent("download"), press(page, "Stop recording")]);
  const file = readFileSync(await video.path());
  assert.match(video.suggestedFilename(), /\.mp4$/);
  assert.ok(file.length > 2000 && file.toString("latin1", 4, 8) === "ftyp");
});

test("a browser that cannot record MP4 records WebM", async (t) => {
  const before = (page) =>
    page.addInitScript(() => {
      MediaRecorder.isTypeSupported = (type) => type.includes("webm");
    });
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
    before,
  });
  await press(page, "Menu");
  await press(page, "Record a video");
  const [video] = await Promise.all([page.waitForEvent("download"), press(page, "Stop recording")]);
  assert.match(video.suggestedFilename(), /\.webm$/);
});

/**
 * Runs in the page. Once `window.rules` is set to a function, the core seems to have new rules,
 * whose materials are that function of the real ones. The new list must be no longer than the old.
 */
function interceptMaterials() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...module) => {
    const { exports: real } = await instantiate(...module);
    const materials = () => {
      const length = real.materials();
      if (!window.rules) return length;
      const output = new Uint8Array(real.memory.buffer, real.output_buffer(), length);
      const list = window.rules(JSON.parse(new TextDecoder().decode(output)));
      return new TextEncoder().encodeInto(JSON.stringify(list), output).written;
    };
    const rules_revision = () => real.rules_revision() + (window.rules ? 1 : 0);
    return { exports: { ...real, materials, rules_revision } };
  };
}

test("the palette and the brush follow a change of the room's materials", async (t) => {
  const before = (page) => page.addInitScript(interceptMaterials);
  const page = await openPage(t, browser, `${server.url}/r/${await server.smallRoom()}`, {
    before,
  });
  await select(page, "wood", 3);
  await button(page, "Water").waitFor();

  // Water goes, and wood and wall exchange their ids.
  await page.evaluate(() => {
    window.rules = (list) => {
      const [wood, wall] = ["wood", "wall"].map((name) => list.find((m) => m.name === name));
      [wood.id, wall.id] = [wall.id, wood.id];
      return list.filter(({ name }) => name !== "water");
    };
  });
  await button(page, "Water").waitFor({ state: "detached" });
  assert.equal(await button(page, "Wood").getAttribute("aria-pressed"), "true");
  await drag(page, [50, 70]);
  await shows(page, 50, 70, "wood");
});

test("the stir tool throws water for everyone", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await select(page, "water", 8);
  await press(page, "Rectangle");
  await drag(page, [0, 90], [199, 119]);
  const still = await agreed(server, name, [page]);
  await press(page, "Stir");
  await drag(page, [60, 110], [90, 80]);
  await until("it has been stirred", async () => (await server.room(name)).hash !== still.hash);
  assert.deepEqual((await agreed(server, name, [page])).counts, still.counts);
});

test("a flick of the stir tool counts, though it is over in no time", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await select(page, "water", 8);
  await press(page, "Rectangle");
  await drag(page, [0, 90], [199, 119]);
  const still = await agreed(server, name, [page]);
  await press(page, "Stir");
  await page.evaluate(() => {
    const stop = () => {
      const now = performance.now();
      performance.now = () => now;
    };
    addEventListener("pointerdown", stop, { capture: true });
    addEventListener("pointerup", () => delete performance.now);
  });
  await drag(page, [60, 110], [90, 80]);
  await until("it has been stirred", async () => (await server.room(name)).hash !== still.hash);
});

test("wind and gravity are set for everyone, and the air view shows what the wind tool does", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await press(page, "Menu");
  await press(page, "Wind and gravity");
  await press(page, "Gravity: none");
  await press(page, "Close");
  await select(page, "ash", 8);
  await press(page, "Rectangle");
  await drag(page, [60, 40], [80, 60]);
  const hanging = await agreed(server, name, [page]);
  assert.ok(hanging.counts.ash > 0);

  await press(page, "Menu");
  await press(page, "Air view");
  await press(page, "Close");
  await says(page, "0 atm");
  await press(page, "Wind");
  await drag(page, [40, 50], [110, 50]);
  await until("it has been blown", async () => (await server.room(name)).hash !== hanging.hash);

  await page.reload();
  await press(page, "Menu");
  await press(page, "Wind and gravity");
  await page.waitForSelector('[aria-label="Gravity: none"][aria-pressed="true"]');
});

test("a shape that is drawn loose falls, and the hand carries it off", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await select(page, "wood", 4);
  await press(page, "Rectangle");
  await press(page, "Loose");
  await drag(page, [90, 90], [109, 99]);
  await shows(page, 100, 118, "wood");
  await press(page, "Hand");
  await drag(page, [100, 115], [150, 60], () => shows(page, 150, 60, "wood"));
  assert.deepEqual((await agreed(server, name, [page])).counts, { wood: 200 });
  assert.equal(await cellAt(page, 100, 118), "empty");
});

test("one fan in the palette blows whichever way is chosen", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  await select(page, "fan-right", 3);
  await press(page, "Blow up");
  await drag(page, [100, 100]);
  await until("it is drawn", async () => (await server.room(name)).counts["fan-up"] > 0);
});
