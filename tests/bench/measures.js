// What the benchmarks of a running server have in common.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { built, startServer } from "../support/program.js";

export const show = (what, figure) => console.log(`${what.padEnd(52)}${figure}`);
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** With that of its children which have ended. */
export function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * 10;
}

export function residentKb(pid) {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}

export async function metric({ url }, name) {
  const all = await (await fetch(`${url}/metrics`)).text();
  return Number(all.split(`\nsandlot_${name} `)[1].split("\n")[0]);
}

export async function withServer(args, measure) {
  const server = await startServer({ args });
  try {
    await measure(server);
  } catch (cause) {
    const status = await server.stop();
    const log = server.printed().slice(-2000);
    throw new Error(`the server, when stopped, had status ${status} and this log:\n${log}`, {
      cause,
    });
  }
  assert.equal(await server.stop(), 0);
}

/** Shows what `measure` makes of a server of this build, and of any that SANDLOT_BASELINE names. */
export async function withEachBuild(what, measure) {
  const own = built("");
  for (const [name, build] of [
    ["this build", own],
    ["baseline", process.env.SANDLOT_BASELINE],
  ]) {
    if (build === undefined) continue;
    process.env.SANDLOT_BUILD = build;
    await withServer(["--max-connections-per-address", "600"], async (server) => {
      show(`${what}, ${name}`, await measure(server));
    });
  }
  process.env.SANDLOT_BUILD = own;
}
