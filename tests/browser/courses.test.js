// Jumping in, running a course and making one. SANDLOT_COURSES=all, or a list of names, plays more
// of those that are built in, with keys and with thumbs.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  devices,
  drag,
  fromMenu,
  openOwnRoom,
  openPage,
  press,
  says,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { startProxy } from "../support/proxy.js";
import { characterOf, controlsOf, playSolution } from "../support/running.js";
import { browser, server } from "../support/shared.js";

const isPast = (page, x) => page.waitForFunction((x) => sandlot.character()?.x > x, x);

test("a character is steered, is known to the room, and outlasts a clear", async (t) => {
  const { page, name } = await openOwnRoom(t, browser, server);
  const inRoom = () => server.json(`rooms/${name}/characters`);
  assert.equal(await characterOf(page), null);
  await page.evaluate(() => sandlot.spawn(30, 119));
  await isPast(page, 0);
  await page.keyboard.down("ArrowRight");
  await isPast(page, 60);
  await page.keyboard.up("ArrowRight");
  await until("the room rests", async () => (await server.room(name)).asleep);
  const [{ x, y }] = await inRoom();
  assert.deepEqual(await characterOf(page), { x, y });

  await page.reload();
  await isPast(page, 60);
  await until("there is one, where it was", async () => {
    const all = await inRoom();
    return all.length === 1 && all[0].x === x && (await characterOf(page))?.x === x;
  });

  await press(page, "Clear");
  await until(
    "it is back",
    async () => (await inRoom())[0]?.player >= 0 && (await server.room(name)).asleep,
  );
  await press(page, "Jump out");
  await until("it has gone", async () => (await inRoom()).length === 0);
});

test("a course's room is joined afresh, by a page that has not yet loaded its code", async (t) => {
  const { name } = await server.json("works/aqueduct/remix", { method: "POST", body: {} });
  await says(
    await openPage(t, browser, `${server.url}/r/${name}`),
    "The clock starts when you draw",
  );
});

const wanted = process.env.SANDLOT_COURSES;
for (const device of ["desktop", "sideways phone"]) {
  test(`a course's link starts a run, which makes a time: ${device}`, async (t) => {
    const builtIn = (await server.json("works?shelf=courses")).map(({ id }) => id);
    const courses =
      wanted === "all"
        ? builtIn
        : (wanted?.split(" ") ?? [device === "desktop" ? "tunnel" : "aqueduct"]);
    const proxy = await startProxy(server.port, 150);
    const results = {};
    for (const course of courses) {
      const before = (await server.json(`works/${course}/times`)).length;
      const page = await openPage(t, browser, `${proxy.url}/w/${course}`, {
        device: devices[device],
      });
      results[course] = await playSolution(page, course);
      if (results[course] === "Finished!")
        await until(
          "it has a time",
          async () => (await server.json(`works/${course}/times`)).length > before,
        );
      await page.close();
    }
    t.after(() => proxy.stop());
    assert.deepEqual(results, Object.fromEntries(courses.map((course) => [course, "Finished!"])));
  });
}

test("a course is marked, finished by thumb, published, raced and watched", async (t) => {
  const { page } = await openOwnRoom(t, browser, server, { device: devices["upright phone"] });
  await fromMenu(page, "Make a course");
  await press(page, "Start");
  await drag(page, [40, 110]);
  await says(page, "A start");
  await press(page, "Flag");
  await drag(page, [110, 110]);
  await says(page, "Reach the flag");
  await press(page, "Try it");
  await isPast(page, 0);
  const hold = await controlsOf(page);
  await hold(["right"]);
  await says(page, "Finished!");
  await hold([]);
  await button(page, "Publish").click();
  await page.getByLabel("Title").fill("A short dash");
  await button(page.getByRole("dialog"), "Publish").click();
  const link = await page.getByLabel("Link to the work").inputValue();

  const rival = await openPage(t, browser, `${server.url}${new URL(link).pathname}`);
  await press(rival, "Times");
  await press(rival, "Race");
  await rival.locator(".figure.ghost").waitFor();
  await rival.keyboard.down("KeyD");
  await says(rival, "Finished!");
  await rival.keyboard.up("KeyD");
  await says(rival, /Your best, in place/);
  await rival.keyboard.press("KeyR");
  await says(rival, "The clock starts when you move");
  await rival.reload();
  await isPast(rival, 0);
  await until(
    "the old character has gone",
    async () => (await rival.locator(".figure").count()) === 1,
    3000,
  );

  const path = `works/${link.split("/").pop()}/times`;
  const [best] = await until("both have times", () =>
    server.json(path).then((all) => all.length === 2 && all),
  );
  const ready = (opened) => opened.waitForFunction(() => sandlot.counters().framesDrawn > 20);
  const watcher = await openPage(
    t,
    browser,
    `${server.url}${new URL(link).pathname}?run=${best.id}`,
    { ready },
  );
  await watcher.waitForFunction(() => sandlot.cellAt(100, 115) === "character-body");
});
