import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";
import { releasedLines } from "../support/released.js";

for (const [version, runs] of [
  [1, 285],
  [2, 672],
]) {
  test(`as WASM, version ${version} of the rules gives the checksums of its release`, async () => {
    const probe = await startProbe(readFileSync(built("wasm/probe.wasm")));
    const lines = releasedLines("checksums.txt", version);
    assert.equal(lines.length, runs);
    for (const [run, line] of lines.entries())
      assert.equal(probe.text(probe.pinned_line(version, run)), line);
  });
}
