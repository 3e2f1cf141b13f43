// What each mishap costs the players of a cluster, and what rooms and players cost its parts.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { connected, launchChromium, stateOf } from "../support/browser.js";
import { Cluster, events } from "../support/cluster.js";
import { runBots, until } from "../support/program.js";
import { cpuMs, show } from "./measures.js";

const seconds = 20;

async function mishaps() {
  const cluster = await Cluster.start();
  const browser = await launchChromium();
  await cluster.play(["alpha", "bravo", "charlie", "delta", "echo", "foxtrot"]);
  const page = await browser.newPage();
  await page.goto(`${cluster.front.url}/r/alpha`);
  await connected(page);
  for (const [name, event] of Object.entries(events)) {
    let [longestMs, wellAt, done] = [0, Date.now(), false];
    const watching = until(
      "the page is back",
      async () => {
        const well = (await stateOf(page)).connected;
        longestMs = Math.max(longestMs, Date.now() - wellAt);
        if (well) wellAt = Date.now();
        return well && done;
      },
      120_000,
    );
    const cost = await cluster.suffer(() => event(cluster, "alpha"));
    done = true;
    await watching;
    show(
      name,
      `pause ${cost.pauseMs} ms, in the browser ${longestMs} ms; lost ${cost.lostMs} ms (${cost.cellsLost} strokes)`,
    );
  }
  await Promise.all([browser.close(), cluster.stop()]);
}

async function costs() {
  const cluster = await Cluster.start({
    nodes: 1,
    places: 1,
    args: ["--max-connections-per-address", "5000"],
  });
  const database = cluster.postgres.pid();
  const backends = () =>
    readFileSync(`/proc/${database}/task/${database}/children`, "utf8").trim().split(" ");
  const written = (pid) =>
    Number(readFileSync(`/proc/${pid}/io`, "utf8").match(/^wchar: (\d+)/m)[1]);
  const sum = (pids, of) => pids.reduce((all, pid) => all + of(pid), 0);
  const reading = () => [
    cpuMs(cluster.nodes[0].pid),
    sum([database, ...backends()], cpuMs),
    cpuMs(cluster.front.pid),
    sum(backends(), written),
  ];

  for (const [rooms, players] of [
    [4, 2],
    [4, 52],
  ]) {
    const bots = Promise.all(
      Array.from({ length: rooms }, (_, i) =>
        runBots(`${cluster.front.url}/r/room-${players}-${i}`, {
          players,
          painters: 2,
          seconds: seconds + 5,
        }),
      ),
    );
    await sleep(4000);
    const before = reading();
    await sleep(seconds * 1000);
    const [node, postgres, haproxy, bytes] = reading().map(
      (value, i) => (value - before[i]) / seconds / rooms,
    );
    const [{ bytes_per_second_each: each }] = await bots;
    const percent = (ms) => `${(ms / 10).toFixed(2)}%`;
    show(
      `A room of ${players}, 2 of them pouring`,
      `of a core: node ${percent(node)}, PostgreSQL ${percent(postgres)}, HAProxy ${percent(haproxy)}; ${Math.round(bytes / 1000)} kB/s written; ${each} B/s to each`,
    );
  }
  await cluster.stop();
}

export async function benchCluster() {
  await mishaps();
  await costs();
}
