// The comparison scenes, natively and as WASM in Chromium, and a room's whole tick. A machine's speed
// drifts, so each ratio is taken between runs that follow one another, and is the median of several.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launchChromium } from "../support/browser.js";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";
import { median, show } from "./measures.js";

const rounds = Number(process.env.SANDLOT_STEP_ROUNDS ?? 21);
const rounded = (value, digits) => Number(value.toFixed(digits));

function timeNatively(scene, variant) {
  const args = ["--benchmark_format=json", `--benchmark_filter=^${scene}/${variant}`];
  return JSON.parse(execFileSync(built("tests/step_bench"), args)).benchmarks[0];
}

async function withProbe(measure) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  // Only an isolated page has a clock finer than 100 µs, which is all that `settled` takes.
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  await page.route("**", (route) => route.fulfill({ headers, contentType: "text/html" }));
  await page.goto("http://localhost/");
  await page.addScriptTag({ content: startProbe.toString() });
  const probe = await page.evaluateHandle(
    (bytes) => window.startProbe(bytes),
    [...readFileSync(built("wasm/probe.wasm"))],
  );
  const scenes = await probe.evaluate((wasm) => {
    const names = [];
    while (wasm.scene_name(names.length)) names.push(wasm.text(wasm.scene_name(names.length)));
    return names;
  });
  const timeAsWasm = (scene, ...rest) =>
    probe.evaluate((wasm, args) => wasm.time_scene(...args), [scenes.indexOf(scene), ...rest]);
  // So that the browser has optimised it all.
  for (const scene of [...scenes, ...scenes]) await timeAsWasm(scene, 612, 384, 300);
  await measure(scenes, timeAsWasm, probe).finally(() => browser.close());
}

async function compare(scene, timeAsWasm) {
  const runs = [];
  for (let round = 0; round < rounds; round++) {
    const wasm = await timeAsWasm(scene, 612, 384, 300);
    const [alone, area, activity, again] = ["alone", "area", "activity", "alone"].map(
      (variant) => timeNatively(scene, variant).cpu_time,
    );
    runs.push({
      native: Math.min(alone, again),
      wasm: wasm / alone,
      area: area / alone,
      activity: (2 * activity) / (alone + again),
    });
  }
  const all = (field) => runs.map((run) => run[field]);
  return {
    "least native µs": rounded(Math.min(...all("native")), 1),
    "WASM / native": rounded(median(all("wasm")), 2),
    "10× the area": rounded(median(all("area")), 2),
    "10× the activity": rounded(median(all("activity")), 1),
  };
}

async function compareStarters(probe) {
  const worstUs = await probe.evaluate((wasm) => {
    const runs = { "classic mix": [] };
    for (let round = 0; round < 3; round++) {
      runs["classic mix"].push(wasm.time_classic_mix());
      for (let i = 0; wasm.starter_name(i); i++) {
        const name = wasm.text(wasm.starter_name(i));
        runs[name] = [...(runs[name] ?? []), wasm.time_starter(i)];
      }
    }
    return runs;
  });
  console.log(
    "The worst tick at 1024×576 as WASM, and its ratio to that of mix under the classic rules",
  );
  for (const [name, runs] of Object.entries(worstUs)) {
    const ratio = median(runs) / median(worstUs["classic mix"]);
    show(name, `${rounded(median(runs) / 1000, 1)} ms, ${rounded(ratio, 2)}`);
  }
}

export function benchLiquid() {
  console.log("\nOne tick of liquid on the move, in µs, under the latest rules and under kinetic");
  const table = {};
  for (const scene of ["hills", "oil", "stream", "boat", "warm", "drip", "slosh"]) {
    const runs = Array.from({ length: rounds }, () =>
      ["latest", "kinetic"].map((rules) => timeNatively(`liquid-${scene}`, rules)),
    );
    const [latest, kinetic] = runs[0];
    table[scene] = {
      latest: rounded(Math.min(...runs.map(([run]) => run.cpu_time)), 0),
      kinetic: rounded(Math.min(...runs.map(([, run]) => run.cpu_time)), 0),
      gain: rounded(median(runs.map(([now, old]) => old.cpu_time / now.cpu_time)), 1),
    };
    if (latest.written)
      show(
        "Cells written in a tick",
        `${rounded(latest.written, 0)} and ${rounded(kinetic.written, 0)}`,
      );
  }
  console.table(table);
}

export function benchDearWorlds() {
  const args = ["--benchmark_format=json", "--benchmark_filter=^dear/"];
  const { benchmarks } = JSON.parse(execFileSync(built("tests/step_bench"), args));
  benchmarks.sort((a, b) => b.worst_ms - a.worst_ms);
  console.log(`\nThe dearest tick of ${benchmarks.length} random worlds of 2048×1152`);
  for (const { label, worst_ms: ms } of benchmarks.slice(0, 10))
    show(label, `${rounded(ms, 0)} ms`);
  show("Those over 100 ms", benchmarks.filter((world) => world.worst_ms > 100).length);
}

export async function benchSteps() {
  const { label, burnt } = timeNatively("fire", "alone");
  console.log(`\nOne tick at 612×384, one thread, natively with ${label}; ${burnt} cells burn`);
  await withProbe(async (scenes, timeAsWasm, probe) => {
    const table = {};
    for (const scene of scenes) table[scene] = await compare(scene, timeAsWasm);
    console.table(table);
    await compareStarters(probe);
  });
  const { step_us: step, tick_us: tick } = JSON.parse(execFileSync(built("tests/tick_bench")));
  show(
    "A room's whole tick with 8 painters, and its step",
    `${rounded(tick, 0)} µs and ${rounded(step, 0)} µs: ${rounded(tick / step, 2)} times`,
  );
}

export function benchCharacters() {
  execFileSync(built("tests/characters_bench"), { stdio: "inherit" });
}
