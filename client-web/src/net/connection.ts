// The WebSocket: carries messages between the room and the core, and comes back when it is lost.

import { decompress } from "fzstd";
import type { Core } from "../core/core";
import { credentials } from "../identity";
import { site } from "../site";
import { room } from "../state";
import { recall, remember } from "../storage";

const packedMarker = 0xff;
const wrongVersion = 4001;
const firstRefusalCode = 4000;
/** After these, trying again unasked would be rude, or would make the room anew. */
export const [forbidden, deleted] = [4007, 4008];
const firstRetryMs = 200;
const longestRetryMs = 3000;
const openTimeoutMs = 8000;

export class Connection {
  bytesReceived = 0;
  private socket: WebSocket | null = null;
  private retryMs = firstRetryMs;
  private timer = 0;
  private welcomed = false;

  constructor(
    private readonly core: Core,
    private readonly onChange: () => void,
  ) {
    addEventListener("online", () => this.retryNow());
    credentials.subscribe((text) => {
      core.writeText(text);
      core.wasm.set_credentials();
      this.flush();
      if (this.socket === null) this.open();
    });
  }

  flush(): void {
    const { wasm } = this.core;
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    for (let length = wasm.next_outgoing(); length > 0; length = wasm.next_outgoing()) {
      this.socket.send(this.core.bytes(length));
    }
  }

  /** Gives up this socket without waiting for the other end, and opens another soon. */
  drop(): void {
    if (this.socket === null) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    this.core.wasm.closed();
    // Spread out, so that a restarted server is not met by everyone at once.
    this.later(() => this.retryNow(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 1.6, longestRetryMs);
    this.onChange();
  }

  retryNow(evenIfTurnedAway = false): void {
    const code = room.refusal.peek()?.code;
    const turnedAway = code === forbidden || code === deleted;
    if (this.socket === null && (evenIfTurnedAway || !turnedAway)) this.open();
  }

  private later(action: () => void, ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }

  private open(): void {
    const socket = new WebSocket(site.socketUrl());
    this.socket = socket;
    this.welcomed = false;
    this.later(() => this.drop(), openTimeoutMs);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.core.wasm.opened();
      this.flush();
    };
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) =>
      this.receive(new Uint8Array(event.data));
    socket.onclose = ({ code, reason }) => {
      if (code === wrongVersion) reloadOnce(`not ${site.build}`);
      room.refusal.value = code >= firstRefusalCode ? { code, reason } : null;
      this.drop();
    };
  }

  private receive(bytes: Uint8Array): void {
    this.bytesReceived += bytes.length;
    this.core.write(bytes[0] === packedMarker ? decompress(bytes.subarray(1)) : bytes);
    const error = this.core.text(this.core.wasm.receive());
    if (error !== "") {
      console.error(`Sandlot: a bad message from the server: ${error}`);
      this.drop();
      return;
    }
    if (!this.welcomed) this.welcome();
    this.onChange();
  }

  private welcome(): void {
    this.welcomed = true;
    this.retryMs = firstRetryMs;
    room.refusal.value = null;
    const build = this.core.text(this.core.wasm.server_build());
    if (build !== site.build) reloadOnce(build);
  }
}

/** Fetches the server's own page. If that brings this one again, from a cache, it plays on. */
function reloadOnce(wanted: string): void {
  if (recall("reloadedFor", "sessionStorage") === wanted) return;
  if (remember("reloadedFor", wanted, "sessionStorage")) location.reload();
}
