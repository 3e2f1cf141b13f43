// Clients that misbehave, for our own server on loopback. Each gives a socket, already at it.

import { once } from "node:events";
import { connect } from "node:net";
import { PlainClient } from "./plain_client.js";

/** `heard` is what the server has said. */
export async function rawSocket(server, bytes = "", options = {}) {
  const socket = connect({ port: server.port, host: "127.0.0.1", ...options });
  socket.heard = "";
  socket.on("data", (data) => {
    socket.heard += data.toString("latin1");
  });
  socket.on("error", () => {});
  await once(socket, "connect");
  socket.write(bytes);
  return socket.unref();
}

export const upgrade = (room) =>
  `GET /ws/${room} HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${"A".repeat(22)}==\r\n\r\n`;

function keepDoing(socket, everyMs, action) {
  const timer = setInterval(action, everyMs).unref();
  return socket.on("close", () => clearInterval(timer));
}

async function trickle(server, start, byte) {
  const socket = await rawSocket(server, start);
  return keepDoing(socket, 100, () => socket.write(byte));
}

async function player(server, room, everyMs, action) {
  const client = await PlainClient.join(server, room);
  return keepDoing(
    client.socket._socket ?? (await rawSocket(server)),
    everyMs,
    () => client.closed ?? action(client),
  );
}

export const rogues = {
  "says nothing": (server) => rawSocket(server),
  "is not HTTP": (server) => rawSocket(server, "\x16\x03\x01 not a request\r\n\r\n"),
  "trickles its headers": (server) => trickle(server, "GET / HTTP/1.1\r\nX: ", "x"),
  "trickles its body": (server) =>
    trickle(server, "POST /api/rooms HTTP/1.1\r\nContent-Length: 9999\r\n\r\n", " "),
  "sends endless headers": (server) =>
    rawSocket(server, `GET / HTTP/1.1\r\nX: ${"x".repeat(40_000)}`),
  "upgrades and falls silent": (server, room) => rawSocket(server, upgrade(room)),
  "closes its half": async (server, room) =>
    (await rawSocket(server, upgrade(room), { allowHalfOpen: false })).end(),
  "announces a huge message": async (server, room) => {
    const socket = await rawSocket(server, upgrade(room));
    await once(socket, "data");
    socket.write(
      Buffer.concat([Buffer.from([0x82, 0xff, 0, 0, 1, 0, 0, 0, 0, 0]), Buffer.alloc(40_000)]),
    );
    return socket;
  },
  "never ends a fragmented message": (server, room) =>
    player(server, room, 10, (client) => client.socket.send(new Uint8Array(999), { fin: false })),
  "floods with pings": (server, room) =>
    player(server, room, 10, (client) => {
      // Only what the socket takes, since Node needs many seconds to throw a long queue away.
      for (let i = 0; i < 500 && client.socket.bufferedAmount === 0; i++) client.send(4, 0);
    }),
  "asks for the world over and over": (server, room) =>
    player(server, room, 20, (client) => client.send(6)),
  "never reads": (server, room) =>
    player(server, room, 50, (client) => {
      client.socket.pause();
      client.send(4, 0);
    }),
};
