import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decompress } from "fzstd";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";
import { releasedLines, releasedPath } from "../support/released.js";

/** The core has neither files nor zstd, so it is handed a world file's snapshot. */
function handOver(probe, file) {
  const snapshot = decompress(file.subarray(file.indexOf("\n") + 1));
  const address = probe.snapshot_buffer(snapshot.length);
  new Uint8Array(probe.memory.buffer).set(snapshot, address);
}

for (const [version, runs] of [
  [1, 285],
  [2, 672],
  [3, 768],
]) {
  test(`as WASM, version ${version} of the rules gives the checksums of its release`, async () => {
    const probe = await startProbe(readFileSync(built("wasm/probe.wasm")));
    const lines = releasedLines("checksums.txt", version);
    assert.equal(lines.length, runs);
    for (const [run, line] of lines.entries()) {
      const file = probe.text(probe.pinned_world_file(version, run));
      if (file) handOver(probe, readFileSync(releasedPath(file, version)));
      assert.equal(probe.text(probe.pinned_line(version, run)), line);
    }
  });
}
