// The comparison scenes, natively and as WASM in Chromium, and a room's whole tick. Each figure is the
// least of several runs, which take turns.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launchChromium } from "../support/browser.js";
import { startProbe } from "../support/probe.js";
import { built } from "../support/program.js";
import { median, show } from "./measures.js";

const rounded = (value, digits) => Number(value.toFixed(digits));

async function timeInChromium() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.addScriptTag({ content: startProbe.toString() });
  const times = await page.evaluate(
    async (bytes) => {
      const probe = await window.startProbe(bytes);
      const least = {};
      let worstTickUs = Infinity;
      for (let run = 0; run < 6; run++) {
        for (let scene = 0; probe.scene_name(scene) !== 0; scene++) {
          const name = probe.text(probe.scene_name(scene));
          least[name] = Math.min(least[name] ?? Infinity, probe.time_scene(scene, 612, 384));
          if (name !== "mix") continue;
          probe.time_scene(scene, 1024, 576);
          worstTickUs = Math.min(worstTickUs, probe.worst_tick());
        }
      }
      return { least, worstTickUs };
    },
    [...readFileSync(built("wasm/probe.wasm"))],
  );
  await browser.close();
  return times;
}

export async function benchSteps() {
  const printed = execFileSync(built("tests/step_bench"), [
    "--benchmark_format=json",
    "--benchmark_enable_random_interleaving",
  ]);
  // The spread of a counter that is always 0 is printed as NaN, which is not JSON.
  const { benchmarks } = JSON.parse(String(printed).replaceAll("NaN", "null"));
  const runsOf = (title) =>
    benchmarks.filter((b) => b.run_type === "iteration" && b.name.startsWith(`${title}/`));
  const leastOf = (title) => Math.min(...runsOf(title).map((run) => run.cpu_time));
  // A short run is likelier than a long one to be undisturbed, so these compare medians.
  const usualOf = (title) => median(runsOf(title).map((run) => run.cpu_time));
  const growth = (name, variant) => usualOf(`${name}/${variant}`) / usualOf(`${name}/alone`);
  const wasm = await timeInChromium();

  const table = {};
  for (const [name, wasmUs] of Object.entries(wasm.least)) {
    const nativeUs = leastOf(`${name}/alone`);
    table[name] = {
      "native µs": rounded(nativeUs, 1),
      "WASM / native": rounded(wasmUs / nativeUs, 2),
      "10× the area": rounded(growth(name, "area"), 2),
      "10× the activity": rounded(growth(name, "activity"), 1),
      "wood burnt": runsOf(`${name}/alone`)[0].wood_burnt,
    };
  }
  console.log(`\nOne tick at 612×384, one thread, natively with ${benchmarks[0].label}`);
  console.table(table);
  show("The worst tick of mix at 1024×576, as WASM", `${rounded(wasm.worstTickUs / 1000, 1)} ms`);

  const { step_us: step, tick_us: tick } = JSON.parse(execFileSync(built("tests/tick_bench")));
  show(
    "A room's whole tick with 8 painters, and its step",
    `${rounded(tick, 0)} µs and ${rounded(step, 0)} µs: ${rounded(tick / step, 2)} times`,
  );
}
