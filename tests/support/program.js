// The built program, and a server to test against.

import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const sourceRoot = fileURLToPath(new URL("../..", import.meta.url));

export function built(path) {
  return join(process.env.SANDLOT_BUILD ?? join(sourceRoot, "build/release"), path);
}

/** Runs a command to its end. */
export function sandlot(args, options = {}) {
  return spawnSync(built("sandlot"), args, { encoding: "utf8", timeout: 60_000, ...options });
}

/** Runs `sandlot bots` to its end, and gives its report. */
export async function runBots(url, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  const { stdout } = await promisify(execFile)(built("sandlot"), ["bots", url, "--json", ...flags]);
  return JSON.parse(stdout);
}

/** How long any wait may take. Set it lower to fail sooner while working on a test. */
export const patienceMs = Number(process.env.SANDLOT_PATIENCE_MS ?? 60_000);

/** Polls until `check` gives something true, and returns that. */
export async function until(what, check, timeoutMs = patienceMs) {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`timed out waiting until ${what}`);
    await sleep(20);
  }
}

export async function startServer({ port = 0, args = [] } = {}) {
  const child = spawn(built("sandlot"), [
    "serve",
    "--listen",
    "127.0.0.1",
    "--port",
    port,
    ...args,
  ]);
  const exited = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (data) => {
      printed += data;
    });
  }
  const url = await until("the server is listening", () => {
    if (child.exitCode !== null) throw new Error(`the server stopped: ${printed}`);
    return printed.match(/(http:\S+)\n/)?.[1];
  });
  return {
    url,
    port: Number(new URL(url).port),
    pid: child.pid,
    room: async (name) => (await fetch(`${url}/api/rooms/${name}`)).json(),
    /** Makes a room, small enough to be all on a phone's screen, and gives its name. */
    async smallRoom(plan = {}) {
      const body = JSON.stringify({ width: 200, height: 120, ...plan });
      return (await (await fetch(`${url}/api/rooms`, { method: "POST", body })).json()).name;
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
