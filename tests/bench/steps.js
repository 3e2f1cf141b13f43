// The comparison scenes, natively and as WASM in Chromium, the least of five runs of each.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launchChromium } from "../support/browser.js";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";

async function timeInChromium() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: startProbe.toString() });
  const times = await page.evaluate(
    async (bytes) => {
      const probe = await window.startProbe(bytes);
      const least = {};
      for (let run = 0; run < 6; run++) {
        for (let scene = 0; probe.scene_name(scene) !== 0; scene++) {
          const name = probe.text(probe.scene_name(scene));
          least[name] = Math.min(least[name] ?? Infinity, probe.time_scene(scene, 612, 384));
        }
      }
      return least;
    },
    [...readFileSync(built("wasm/probe.wasm"))],
  );
  await browser.close();
  return times;
}

export async function benchSteps() {
  const printed = execFileSync(built("tests/step_bench"), ["--benchmark_format=json"]);
  // The spread of a counter that is always 0 is printed as NaN, which is not JSON.
  const { benchmarks } = JSON.parse(String(printed).replaceAll("NaN", "null"));
  const wasm = await timeInChromium();
  const table = {};
  for (const [name, wasmUs] of Object.entries(wasm)) {
    const runs = benchmarks.filter(
      (b) => b.run_type === "iteration" && b.name.startsWith(`${name}/`),
    );
    const nativeUs = Math.min(...runs.map((run) => run.cpu_time));
    table[name] = {
      "native µs": Number(nativeUs.toFixed(1)),
      "WASM µs": Number(wasmUs.toFixed(1)),
      "WASM / native": Number((wasmUs / nativeUs).toFixed(2)),
      "wood burnt": runs[0].wood_burnt,
    };
  }
  console.log(`\nOne tick at 612×384, one thread, natively with ${benchmarks[0].label}`);
  console.table(table);
}
