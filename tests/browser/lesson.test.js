// A whole lesson as docs/sharing.md tells it, by a teacher and pupils who only press and type.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dsvFormat } from "d3-dsv";
import {
  button,
  connected,
  count,
  devices,
  drag,
  fromMenu,
  openOwnRoom,
  openPage,
  says,
} from "../support/browser.js";
import { until } from "../support/program.js";
import { browser, server } from "../support/shared.js";

const screens = { ...devices, desktop: { viewport: { width: 1280, height: 800 } } };

/** Presses as a person does, who waits to see what the last press did. */
async function tap(page, target) {
  await page.locator(".shield").waitFor({ state: "detached" });
  await (typeof target === "string" ? button(page, target) : target)[
    page.isTouch ? "tap" : "click"
  ]();
}
const inSheet = (page, name) => button(page.getByRole("dialog"), name);
const roomOf = (page) => new URL(page.url()).pathname.split("/").pop();
const status = (page) => server.room(roomOf(page));
const asksName = (page) => page.getByLabel("Your name").waitFor();

async function entersRoom(page, action) {
  const from = page.url();
  await action();
  await page.waitForURL((url) => url.href !== from && url.pathname.startsWith("/r/"));
  await connected(page);
}

async function joinAs(page, name) {
  await page.getByLabel("Your name").fill(name);
  await entersRoom(page, () => tap(page, "Start"));
}

/** The CSV file, as a list of numbers for each heading. */
async function readings(page, label = "Download as CSV") {
  const [download] = await Promise.all([page.waitForEvent("download"), tap(page, label)]);
  const rows = dsvFormat(",").parse(readFileSync(await download.path(), "utf8").trim());
  return Object.fromEntries(
    rows.columns.map((name) => [name, rows.map((row) => (row[name] ? Number(row[name]) : null))]),
  );
}

/** Plays until the world is so many seconds older, and pauses. */
async function runFor(page, seconds) {
  const { tick } = await status(page);
  await tap(page, "Play");
  await until("it has run", async () => (await status(page)).tick >= tick + 60 * seconds);
  await tap(page, "Pause");
  await until("it is paused", async () => (await status(page)).paused);
  await button(page, "Play").waitFor();
}

/** Returns the class link, and how much ice the lesson begins with. */
async function setUpLesson(teacher) {
  await fromMenu(teacher, "Rooms");
  await tap(teacher, "New room");
  await teacher.getByRole("combobox", { name: "Size" }).selectOption("Small");
  await tap(teacher, "Heating curve");
  await entersRoom(teacher, () => tap(teacher, "Make the room"));
  await says(teacher, "Press Play to start.");
  const ice = await count(teacher, "ice");

  await fromMenu(teacher, "Room settings");
  await tap(teacher, "Materials");
  await tap(teacher, "None");
  await inSheet(teacher, "Salt").and(teacher.locator("[aria-pressed=false]")).waitFor();
  await tap(teacher, inSheet(teacher, "Salt"));
  await inSheet(teacher, "Salt").and(teacher.locator("[aria-pressed=true]")).waitFor();
  await tap(teacher, "Close");
  assert.equal((await status(teacher)).tick, 0);

  // The teacher tries it first, and then goes back to before that.
  await runFor(teacher, 1);
  await fromMenu(teacher, "History");
  await teacher.getByLabel("Go to").selectOption("0");
  await until("the start is shown", () => button(teacher, "Restore").isEnabled());
  await fromMenu(teacher, "Teach a class");
  await says(teacher, "at the moment that History shows");
  await tap(teacher, "Make the class link");
  const { pathname } = new URL(await teacher.getByLabel("Class link").inputValue());
  return { link: server.url + pathname, ice };
}

async function takeReadings(pupil) {
  await runFor(pupil, 1);
  const [{ x, y }] = await server.json(`rooms/${roomOf(pupil)}/signs`);
  await tap(pupil, "Sign");
  await drag(pupil, [x, y], [x + 20, y]);
  await until("the thermometer has moved", async () =>
    (await server.json(`rooms/${roomOf(pupil)}/signs`)).some(
      (sign) => sign.x > x + 10 && sign.celsius,
    ),
  );
  await tap(pupil, "Select");
  await drag(pupil, [x - 30, y - 30], [x, y + 2]);
  await tap(pupil, "Count");
  await pupil.getByLabel("Ice in area 1").check();
  await runFor(pupil, 1);
  const before = await readings(pupil);

  await pupil.reload();
  await connected(pupil);
  await runFor(pupil, 1);
  await fromMenu(pupil, "Instruments and speed");
  await pupil.getByRole("img", { name: "A graph of cells over time" }).waitFor();
  const [panel, sample] = await Promise.all(
    [".instruments", ".sign.thermometer"].map((part) => pupil.locator(part).boundingBox()),
  );
  assert.ok(sample.x + sample.width < panel.x || sample.y > panel.y + panel.height, "both show");
  const signs = await pupil
    .locator(".sign")
    .evaluateAll((all) => all.map((sign) => sign.getBoundingClientRect().toJSON()));
  const covers = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(!signs.some((a) => signs.some((b) => covers(a, b))), "no sign covers another");
  const after = await readings(pupil);
  // The last row of a pause may still have been settling.
  for (const [name, values] of Object.entries(before))
    assert.deepEqual(after[name].slice(0, values.length - 1), values.slice(0, -1), name);
  const { "Time (s)": times, "Sample (°C)": celsius, "Ice in area 1 (cells)": inArea } = after;
  assert.deepEqual(
    Object.keys(after).filter((name) => name.includes("°C")),
    ["Sample (°C)"],
  );
  assert.ok(times[0] === 0 && times.at(-1) > 2.5 && !celsius.includes(null), JSON.stringify(after));
  assert.ok(celsius[0] < 0 && inArea[0] === null && inArea.at(-1) !== null);
  return after;
}

for (const [kind, device] of Object.entries(screens)) {
  test(`${kind}: the heating curve is taught by the manual`, async (t) => {
    const teacher = await openPage(t, browser, server.url, { device });
    const { link, ice } = await setUpLesson(teacher);
    const card = (name) => teacher.getByRole("link", { name, exact: true });
    const isAtStart = async (page) => {
      const { paused, counts } = await status(page);
      return paused && counts.ice === ice && (await count(page, "ice")) === ice;
    };

    const computer = await openPage(t, browser, link, { device, ready: asksName });
    await joinAs(computer, "Anq");
    const anas = roomOf(computer);
    assert.ok(await isAtStart(computer));
    assert.equal((await status(computer)).tick, 0);
    await tap(computer, "Your copy");
    await computer.getByLabel("Name on the teacher’s wall").fill("Ana");
    await tap(computer, "Rename");
    await card("Ana").waitFor();

    const firstRun = await takeReadings(computer);
    assert.equal(firstRun["Ice (cells)"][0], ice);
    await tap(computer, "Close the instruments");
    await fromMenu(computer, "Clear the world");
    await until("it is cleared", async () => (await count(computer, "copper")) === 0);
    await tap(computer, "Take it back");
    await until("it is back", () => count(computer, "copper"));
    await tap(computer, "Your copy");
    await tap(computer, "Start again");
    await until("it is as it began", () => isAtStart(computer));
    await fromMenu(computer, "Instruments and speed");
    await computer.getByRole("timer").getByText("0:00.0").waitFor();
    const earlier = await readings(computer, "Download the run before");
    const celsius = firstRun["Sample (°C)"].slice(0, -1);
    assert.deepEqual(earlier["Sample (°C)"].slice(0, celsius.length), celsius);

    await tap(computer, "Your copy");
    await tap(computer, "Next pupil");
    await button(computer, "Go on as Ana").waitFor();
    await joinAs(computer, "Bo");
    assert.notEqual(roomOf(computer), anas);

    const another = await openPage(t, browser, link, { device, ready: asksName });
    await until("the wall shows that Ana has left", () => teacher.getByText("1 of 2 here").count());
    await another.getByLabel("Your name").fill("ana");
    await tap(another, "Start");
    await entersRoom(another, () => tap(another, "It is mine"));
    assert.equal(roomOf(another), anas);
    await says(teacher, "2 of 2 here");

    await entersRoom(teacher, () => tap(teacher, card("Bo")));
    await fromMenu(teacher, "Room settings");
    await teacher.getByLabel("Lock drawing").check();
    await says(computer, "The owner has locked drawing");
    await tap(teacher, "Close");
    await tap(teacher, "Class wall");
    await tap(teacher, "Start all");
    await button(another, "Pause").waitFor();
    await tap(teacher, "Pause all");
    for (const pupil of [computer, another]) await says(pupil, "The teacher has paused the class");
    await tap(teacher, "Let all go on");
    await until("Ana goes on", () => button(another, "Pause").isEnabled());
    await says(computer, "The owner has locked drawing");

    await tap(teacher, "Reset all");
    await tap(teacher, "Reset them all?");
    await says(another, /The teacher.* restored the room/);
    for (const pupil of [computer, another]) await until("it is reset", () => isAtStart(pupil));
    const [zip] = await Promise.all([
      teacher.waitForEvent("download"),
      tap(teacher, "Download all"),
    ]);
    const files = readFileSync(await zip.path());
    assert.ok(files.includes("1 Ana.png") && files.includes("2 Bo.sandlot"));
  });
}

test("readings follow an unlabelled thermometer, and start again for a world loaded meanwhile", async (t) => {
  const { page, name, key } = await openOwnRoom(t, browser, server);
  const call = (method, path, body) => server.json(`rooms/${name}/${path}`, { method, key, body });
  await call("POST", "pace", { paused: true });
  for (const x of [50, 100]) await call("POST", "signs", { x, y: 60, kind: "thermometer" });
  await page.locator(".sign.thermometer").nth(1).waitFor();
  await runFor(page, 0.5);
  await tap(page, "Sign");
  await drag(page, [50, 60], [150, 90]);
  await runFor(page, 0.5);
  await fromMenu(page, "Instruments and speed");
  const { "Time (s)": times, ...columns } = await readings(page);
  assert.deepEqual(columns, {
    "Thermometer at 150, 90 (°C)": times.map(() => 20),
    "Thermometer at 100, 60 (°C)": times.map(() => 20),
  });

  const url = page.url();
  await page.goto("about:blank");
  await call("PUT", "world.sandlot", "i = iron\n\niii\n");
  await page.goto(url);
  await connected(page);
  await fromMenu(page, "Instruments and speed");
  await page.getByLabel("Iron").waitFor();
  assert.deepEqual(await readings(page), { "Time (s)": [0], "Iron (cells)": [3] });
  const earlier = await readings(page, "Download the run before");
  assert.deepEqual(earlier["Time (s)"].slice(0, times.length), times);
});
