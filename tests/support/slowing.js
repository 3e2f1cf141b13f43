// Makes a browser's pages as slow as a phone's. DevTools' own throttling leaves workers at full
// speed, so this stops and resumes each renderer process instead, hundreds of times a second. That
// slows all of a page's threads alike, and uses no core to do it.

import { once } from "node:events";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const periodMs = 2;

/** Gives a function that ends the slowing. */
export async function slowPages(browser, slowdown) {
  const system = await browser.newBrowserCDPSession();
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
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
    Atomics.wait(ended, 0, 0, periodMs / slowdown);
    const ranMs = signal("SIGSTOP") - resumedAt;
    Atomics.wait(ended, 0, 0, ranMs * (slowdown - 1));
    resumedAt = signal("SIGCONT");
  }
}

if (!isMainThread) takeTurns(workerData);
