// `./run bench [PART...]`

import { cpus } from "node:os";
import { benchCluster } from "./cluster.js";
import { benchCrowd, benchPrediction, benchThrottled } from "./crowd.js";
import { benchFairness } from "./fairness.js";
import { benchFrames, benchScenes } from "./frames.js";
import { benchHitches } from "./hitches.js";
import { benchHosting } from "./hosting.js";
import { benchNetsim, benchNetwork } from "./network.js";
import { benchSaving } from "./saving.js";
import { soak } from "./soak.js";
import { benchCharacters, benchDearWorlds, benchLiquid, benchSteps } from "./steps.js";
import { benchUpgrade } from "./upgrade.js";
import { benchWaits } from "./waits.js";

const usual = {
  steps: benchSteps,
  liquid: benchLiquid,
  dear: benchDearWorlds,
  network: benchNetwork,
  characters: benchCharacters,
  prediction: benchPrediction,
  frames: benchFrames,
  scenes: benchScenes,
  waits: benchWaits,
  hitches: benchHitches,
  throttled: benchThrottled,
  crowd: benchCrowd,
  netsim: benchNetsim,
  hosting: benchHosting,
  fairness: benchFairness,
  cluster: benchCluster,
};
// These take ten minutes, half an hour and an earlier build, so they run only when named.
const parts = { ...usual, saving: benchSaving, soak, upgrade: benchUpgrade };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(usual);
const unknown = wanted.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}`);
for (const name of wanted) await parts[name]();
