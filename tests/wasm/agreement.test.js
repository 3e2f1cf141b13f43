import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";

const probe = await startProbe(readFileSync(built("wasm/probe.wasm")));

test("the WASM build uses SIMD", () => {
  assert.equal(probe.text(probe.instruction_set()), "WASM");
});

test("native and WASM agree at every tick, on both steppers", () => {
  const seeds = process.env.SANDLOT_SEEDS ?? "80";
  const output = execFileSync(built("tests/native_checksums"), [seeds, "250"], {
    maxBuffer: 2 ** 28,
  });
  const plays = String(output).trim().split("\n");
  assert.equal(plays.length, Number(seeds));
  for (const [seed, line] of plays.entries()) {
    for (const reference of seed % 4 === 0 ? [false, true] : [false]) {
      probe.begin_play(seed, reference);
      for (const [tick, native] of line.split(" ").entries()) {
        const wasm = BigInt.asUintN(64, probe.next_checksum()).toString(16).padStart(16, "0");
        assert.equal(wasm, native, `seed ${seed}, tick ${tick + 1}, reference ${reference}`);
      }
    }
  }
});
