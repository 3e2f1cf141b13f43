// `./run bench [PART...]`

import { cpus } from "node:os";
import { benchNetsim, benchNetwork } from "./network.js";
import { benchSteps } from "./steps.js";

const parts = { steps: benchSteps, network: benchNetwork, netsim: benchNetsim };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = wanted.find((name) => !Object.hasOwn(parts, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}`);
for (const name of wanted) await parts[name]();
