// Makes a browser's pages as slow as a phone's. DevTools' own throttling leaves workers at full
// speed, so this stops and resumes each renderer process instead, hundreds of times a second. That
// slows all of a page's threads alike, and uses no core to do it.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { isMainThread, Worker, workerData } from "node:worker_threads";

/** Shorter turns would cost much more than the slowing asked for, in signals and in cold caches. */
const turnMs = 1;

/** For a process that would not be on the phone, and must not take the pages' short turns. */
export function giveWay(pid) {
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    try {
      setPriority(Number(thread), constants.priority.PRIORITY_LOW);
    } catch {
      // It has ended meanwhile.
    }
  }
}

/** Gives a function that ends the slowing. */
export async function slowPages(browser, slowdown) {
  const system = await browser.newBrowserCDPSession();
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  // The compositor's work in software stands for a phone's graphics chip.
  for (const { id } of processInfo) if (!pids.includes(id)) giveWay(id);
  const ended = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), { workerData: { pids, slowdown, ended } });
  const exited = once(worker, "exit");
  return async () => {
    Atomics.store(ended, 0, 1);
    await exited;
  };
}

function takeTurns({ pids, slowdown, ended }) {
  const signal = (name) => {
    for (const pid of pids) {
      try {
        process.kill(pid, name);
      } catch {
        // A spare renderer may have gone.
      }
    }
    return performance.now();
  };
  // A turn that has run over is paid for with a longer stop.
  for (let resumedAt = performance.now(); Atomics.load(ended, 0) === 0; ) {
    Atomics.wait(ended, 0, 0, turnMs);
    const ranMs = signal("SIGSTOP") - resumedAt;
    Atomics.wait(ended, 0, 0, ranMs * (slowdown - 1));
    resumedAt = signal("SIGCONT");
  }
}

if (!isMainThread) takeTurns(workerData);
