// A client that follows the cells feed, written from docs/protocol.md and using none of the core.

import { once } from "node:events";
import { decompress } from "fzstd";
import WebSocket from "ws";
import { until } from "./program.js";

export function uint(value) {
  return value < 128 ? [value] : [(value % 128) + 128, ...uint(Math.floor(value / 128))];
}
export const sint = (value) => uint(value < 0 ? -2 * value - 1 : 2 * value);

export const text = (words) => [...uint(Buffer.byteLength(words)), ...Buffer.from(words)];

class Fields {
  at = 0;
  constructor(bytes) {
    this.bytes = bytes;
  }
  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
  uint() {
    const [byte] = this.take(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.uint();
  }
  text() {
    return new TextDecoder().decode(this.take(this.uint()));
  }
  list(read) {
    return Array.from({ length: this.uint() }, read);
  }
}

export class PlainClient {
  chunks = [];
  frames = 0;
  closed = null;

  notices = [];
  lines = [];
  names = new Map();
  trouble = "";

  /** `options` are those of the ws package. */
  static async connect(url, options) {
    const socket = new WebSocket(url.replace("http", "ws"), options);
    const client = new PlainClient(socket);
    await once(socket, "open");
    socket._socket.unref();
    return client;
  }

  /** Waits until it has the world, or has been turned away. */
  static async join(server, room, { key, name = "a plain client", rules, ...options } = {}) {
    const client = await PlainClient.connect(`${server.url}/ws/${room}`, options);
    if (key) client.send(12, text(key));
    client.hello(name, rules);
    await until("it has the world", () => client.frames > 0 || client.closed);
    return client;
  }

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data) =>
      this.receive(new Fields(data[0] === 0xff ? decompress(data.subarray(1)) : data)),
    );
    socket.on("error", () => {});
    socket.on("close", (code, reason) => {
      this.closed = { code, reason: String(reason) };
    });
  }

  send(...fields) {
    this.socket.send(Uint8Array.from(fields.flat()));
  }

  hello(name, rules = Array(8).fill(0)) {
    const key = Array.from({ length: 16 }, () => Math.floor(Math.random() * 256));
    this.send(0, 1, rules, key, text(name), uint(0xffcc00));
  }

  stroke(material, radius, from, to) {
    this.send(
      1,
      0,
      0,
      uint(this.materials.indexOf(material)),
      radius,
      0,
      ...[...from, ...to].map(sint),
    );
    this.send(1, 0, 2);
  }

  box(material, from, to = from) {
    this.send(
      1,
      0,
      7,
      1,
      0,
      uint(this.materials.indexOf(material)),
      0,
      0,
      ...[...from, ...to].map(sint),
    );
  }

  /** Draws a box where there is air, and waits to see it. */
  async build(material, from, to = from) {
    const cells = this.count(material) + (to[0] - from[0] + 1) * (to[1] - from[1] + 1);
    this.box(material, from, to);
    await until(`there are ${cells} cells of ${material}`, () => this.count(material) === cells);
  }

  async leave() {
    this.socket.terminate();
    await until("it has left", () => this.closed);
  }

  count(material) {
    const id = this.materials.indexOf(material);
    return this.cells.reduce((sum, cell) => sum + (cell === id ? 1 : 0), 0);
  }

  receive(fields) {
    const type = fields.uint();
    if (type === 0) this.welcome(fields);
    if (type === 1) this.chunks.push(fields);
    if (type === 2) this.frame(fields);
    if (type === 4) this.applied = fields.uint();
    if (type === 6) this.pong = fields.uint();
    if (type === 8) fields.list(() => this.rosterEntry(fields));
    if (type === 11)
      this.lines.push(
        [fields.uint(), fields.uint(), fields.text(), fields.uint(), fields.text()].pop(),
      );
    if (type === 14) this.notices.push(fields.text());
    if (type === 15) this.role = ["watcher", "drawer", "owner"][fields.uint()];
    if (type === 17) this.poll = fields.uint();
    if (type === 18) this.trouble = fields.text();
  }

  rosterEntry(fields) {
    const player = fields.uint();
    if (fields.uint()) this.names.set(player, [fields.text(), fields.uint()][0]);
    else this.names.delete(player);
  }

  welcome(fields) {
    this.version = fields.uint();
    this.pageBuild = fields.text();
    this.rules = [...fields.take(16).subarray(0, 8)];
    [this.player, this.resumed, this.received, this.width, this.height, this.seed] = Array.from(
      { length: 6 },
      () => fields.uint(),
    );
    this.materials = fields.list(() => fields.text());
    this.cells = new Uint8Array(this.width * this.height);
  }

  frame(fields) {
    const sequence = fields.uint();
    this.tick = fields.uint();
    this.resting = fields.uint() === 1;
    this.hash = fields.uint() ? Buffer.from(fields.take(8)).reverse().toString("hex") : null;
    if (fields.uint()) this.cells.fill(0);
    [this.worldTick, this.paused] = [fields.uint(), fields.uint()];
    fields.list(() => Array.from({ length: 6 }, () => fields.uint()));
    for (const chunk of this.chunks.splice(0)) this.delta(chunk);
    if (fields.at < fields.bytes.length) this.delta(fields);
    this.frames++;
    this.send(3, uint(sequence));
  }

  delta(fields) {
    const columns = Math.ceil(this.width / 64);
    const places = [];
    let strip = -1;
    fields.list(() => {
      strip += 1 + fields.uint();
      const first = Math.floor(strip / columns) * this.width + (strip % columns) * 64;
      const [present] = fields.take(1);
      for (let i = 0; i < 8; i++) {
        const byte = present === 0 ? 0xff : present & (1 << i) ? fields.take(1)[0] : 0;
        for (let bit = 0; bit < 8; bit++) if (byte & (1 << bit)) places.push(first + i * 8 + bit);
      }
    });
    for (const [i, id] of fields.take(places.length).entries()) this.cells[places[i]] = id;
  }
}
