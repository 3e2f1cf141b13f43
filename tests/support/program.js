// The built program, and a server to test against.

import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setImmediate as afterSockets, setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const sourceRoot = fileURLToPath(new URL("../..", import.meta.url));

export function built(path) {
  return join(process.env.SANDLOT_BUILD ?? join(sourceRoot, "build/release"), path);
}

/** Looks among the servers that ./run has unpacked, and then on the PATH. */
export function onPath(...names) {
  const unpacked = ["bin", "sbin", "lib/postgresql/15/bin"].map((dir) =>
    join(sourceRoot, "build/servers/usr", dir),
  );
  const places = [...unpacked, ...process.env.PATH.split(delimiter)].flatMap((dir) =>
    names.map((n) => join(dir, n)),
  );
  const found = places.find((place) => existsSync(place));
  if (found === undefined) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}

/** Runs a command to its end. */
export function sandlot(args, options = {}) {
  return spawnSync(options.program ?? built("sandlot"), args, {
    encoding: "utf8",
    timeout: 60_000,
    ...options,
  });
}

/** Runs `sandlot bots` to its end, and gives its report. */
export async function runBots(url, options, started = () => {}) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  const running = promisify(execFile)(built("sandlot"), ["bots", url, "--json", ...flags]);
  started(running.child.pid);
  return JSON.parse((await running).stdout);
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
    // Node reads no socket while a timer is due, and with many slow checks one always is.
    await afterSockets();
  }
}

process.setMaxListeners(0);
const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** So that a test which fails half-way neither hangs nor leaves its server running. */
export function endWithTheTests(child, signal) {
  process.prependListener("exit", () => child.kill(signal));
  for (const handle of [child, child.stdout, child.stderr]) handle?.unref();
}

/** An empty folder, which is removed when the tests end. */
export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "sandlot-")));
  return folders.at(-1);
}

/** Calls to the API of a server, or of a proxy in front of some. */
export function siteAt(url) {
  return {
    url,
    /** `key` is a player's secret and any keys, joined by dots. */
    api(path, { method = "GET", key = "", body, headers } = {}) {
      const sent = body?.constructor === Object ? JSON.stringify(body) : body;
      return fetch(`${url}/api/${path}`, {
        method,
        body: sent,
        headers: { "Sandlot-Key": key, ...headers },
      });
    },
    /** The same, for what must work. */
    async json(path, options) {
      const response = await this.api(path, options);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${text}`);
      return text && JSON.parse(text);
    },
  };
}

export async function startServer({
  port = 0,
  args = [],
  data = scratchFolder(),
  program = built("sandlot"),
  env = {},
} = {}) {
  const child = spawn(
    program,
    ["serve", "--listen", "127.0.0.1", "--port", port, "--data", data, ...args],
    { env: { ...process.env, ...env } },
  );
  endWithTheTests(child, "SIGKILL");
  const exited = once(child, "exit");
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (data) => {
      printed += data;
    });
  }
  const url = await until("the server is listening", () => {
    if (child.exitCode !== null) throw new Error(`the server stopped: ${printed}`);
    return printed.match(/(http:[^\s"]+)["\n]/)?.[1];
  });
  return {
    ...siteAt(url),
    port: Number(new URL(url).port),
    pid: child.pid,
    data,
    printed: () => printed,
    hostKey() {
      const database = args.includes("--database")
        ? args.slice(args.indexOf("--database")).slice(0, 2)
        : [];
      return sandlot(["admin-link", "--data", data, ...database], { program }).stdout.match(
        /#key=(\w+)/,
      )[1];
    },
    room: async (name) => (await fetch(`${url}/api/rooms/${name}`)).json(),
    /** Makes a room, small enough to be all on a phone's screen, and gives its name. */
    async smallRoom(plan = {}) {
      const body = JSON.stringify({ width: 200, height: 120, controls: "everyone", ...plan });
      return (await (await fetch(`${url}/api/rooms`, { method: "POST", body })).json()).name;
    },
    async stop(signal = "SIGTERM") {
      child.ref();
      child.kill(signal);
      const [status] = await exited;
      if (/Sanitizer|runtime error:/.test(printed)) throw new Error(printed);
      return status;
    },
  };
}
