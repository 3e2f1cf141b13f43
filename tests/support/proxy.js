// A TCP proxy on loopback that delays, holds and cuts what passes through it.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startProxy(targetPort, roundTripMs = 0) {
  const sockets = new Set();
  const proxy = { roundTripMs, refusing: false };
  let held = null;

  const forward = (from, to) => {
    sockets.add(from);
    from.setNoDelay(true);
    const later = (action) => {
      const deliver = () => (held === null ? action() : held.push(action));
      if (proxy.roundTripMs > 0) setTimeout(deliver, proxy.roundTripMs / 2);
      else deliver();
    };
    from.on("data", (data) => later(() => to.write(data)));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      later(() => to.end());
    });
  };
  const server = createServer((client) => {
    if (proxy.refusing) return client.destroy();
    const upstream = connect(targetPort, "127.0.0.1");
    forward(client, upstream);
    forward(upstream, client);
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
