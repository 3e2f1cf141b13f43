// `sandlot sim` and `sandlot materials`.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { sandlot, sourceRoot } from "../support/program.js";

const input = "o = sand\n# = wall\n\n..o..\n.....\n#...#\n";
const sim = (...args) => sandlot(["sim", "-", ...args], { input });

test("prints a scene in the scene's own characters", () => {
  assert.equal(sim("--ticks", "0").stdout, input);
  assert.equal(sim().stdout, "o = sand\n# = wall\n\n.....\n.....\n#.o.#\n");
});

test("prints JSON, the same from both steppers", () => {
  const [fast, reference] = ["fast", "reference"].map((stepper) => {
    const { step_us, ...rest } = JSON.parse(
      sim("--ticks", "50", "--stepper", stepper, "--format", "json").stdout,
    );
    assert.ok(Number.isInteger(step_us));
    return rest;
  });
  assert.deepEqual(reference, fast);
  assert.match(fast.hash, /^[0-9a-f]{16}$/);
  assert.deepEqual(fast, {
    width: 5,
    height: 3,
    rules: "vivid",
    tick: 50,
    hash: fast.hash,
    counts: { sand: 1, wall: 2 },
    legend: { o: "sand", "#": "wall" },
    rows: [".....", ".....", "#.o.#"],
    asleep_at: 3,
  });
  assert.equal(JSON.parse(sim("--ticks", "1", "--format", "json").stdout).asleep_at, null);
});

test("writes a PNG", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "sandlot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  assert.equal(sim("--out", join(folder, "a.png")).status, 0);
  const png = readFileSync(join(folder, "a.png"));
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["PNG", 5, 3],
  );
});

test("writes a world file, which goes on as the scene would have", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "sandlot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "a.sandlot");
  assert.equal(sim("--ticks", "1", "--out", file).status, 0);
  assert.equal(readFileSync(file).toString("latin1", 1, 14), "Sandlot world");
  const hashOf = ({ stdout }) => JSON.parse(stdout).hash;
  assert.equal(
    hashOf(sandlot(["sim", file, "--ticks", "1", "--format", "json"])),
    hashOf(sim("--ticks", "2", "--format", "json")),
  );
});

test("--watch draws each tick", () => {
  const { stdout } = sim("--watch");
  assert.deepEqual(stdout.match(/tick \d+/g), ["tick 0", "tick 1", "tick 2", "tick 3"]);
  assert.ok(stdout.includes("▀"));
});

test("bad input gets one line that names the cause, and a non-zero exit", () => {
  for (const [result, message] of [
    [
      sandlot(["sim", "-"], { input: "s = sand\n\n.?\n" }),
      /line 3, column 2: unknown character '\?'/,
    ],
    [sandlot(["sim", "no-such-file"]), /cannot read no-such-file: No such file/],
    [sim("--out", "/no/such/folder/a.txt"), /cannot write/],
    [sim("--ticks", "-4"), /--ticks/],
    [sim("--ticks", "1.5"), /'1.5' is not a whole number/],
    [sim("--format", "gif"), /--format/],
    [sandlot(["sim", "starter:moon"]), /no starter:moon/],
  ]) {
    assert.notEqual(result.status, 0);
    assert.match(result.stderr, message);
    assert.equal(result.stderr.split("\n").length, 2);
    assert.equal(result.stdout, "");
  }
});

test("every starter that is listed can be stepped", () => {
  const names = sandlot(["starters"]).stdout.match(/^\S+/gm);
  assert.ok(names.length >= 6);
  for (const name of names) {
    const { stdout } = sandlot(["sim", `starter:${name}`, "--ticks", "5", "--format", "json"]);
    assert.ok(Object.keys(JSON.parse(stdout).counts).length > 2, name);
  }
});

test("docs/materials.md is what `sandlot materials --markdown` prints", () => {
  const page = readFileSync(join(sourceRoot, "docs/materials.md"), "utf8");
  assert.equal(page, sandlot(["materials", "--markdown"]).stdout);
});

test("a world file of each format version opens whole", () => {
  const file = join(sourceRoot, "tests/samples/world-v1.sandlot");
  const { stdout } = sandlot(["sim", file, "--ticks", "0"]);
  assert.equal(stdout, readFileSync(join(sourceRoot, "tests/samples/world-v1.txt"), "utf8"));
});

test("lists the materials", () => {
  const names = JSON.parse(sandlot(["materials", "--json"]).stdout).map((m) => m.name);
  for (const name of ["sand", "water", "wall", "wood"]) assert.ok(names.includes(name));
  assert.equal(sandlot(["materials"]).stdout.trim().split("\n").length, names.length);
});
