// A TCP proxy on loopback that delays, throttles, counts, holds and cuts what passes through it.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startProxy(targetPort, roundTripMs = 0) {
  const sockets = new Set();
  const proxy = { roundTripMs, refusing: false, bytesPerSecond: Infinity, bytesToClients: 0 };
  let busyUntil = 0;
  let held = null;

  const forward = (from, to, toClient) => {
    sockets.add(from);
    from.setNoDelay(true);
    // Timers of different lengths can fire out of order, so each delivers whatever is next.
    const queue = [];
    const deliver = () => (held === null ? queue.shift()() : held.push(queue.shift()));
    const later = (action, extraMs = 0) => {
      queue.push(action);
      const ms = proxy.roundTripMs / 2 + extraMs;
      if (ms > 0) setTimeout(deliver, ms);
      else deliver();
    };
    from.on("data", (data) => {
      const now = performance.now();
      if (toClient) {
        proxy.bytesToClients += data.length;
        busyUntil = Math.max(busyUntil, now) + (1000 * data.length) / proxy.bytesPerSecond;
      }
      later(() => to.write(data), toClient ? busyUntil - now : 0);
    });
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      later(() => to.end());
    });
  };
  const server = createServer((client) => {
    if (proxy.refusing) return client.destroy();
    const upstream = connect(targetPort, "127.0.0.1");
    forward(client, upstream, false);
    forward(upstream, client, true);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return Object.assign(proxy, {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Lets nothing through, in either direction, until release(). */
    hold() {
      held = [];
    },
    release() {
      for (const action of held.splice(0)) action();
      held = null;
    },
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      proxy.cut();
      server.close();
    },
  });
}
