// The WebSocket: carries messages between the room and the core, and comes back when it is lost.

import { decompress } from "fzstd";
import { CloseCode, packedMarker } from "generated/types";
import { credentials } from "../base/identity";
import { site } from "../base/site";
import { recall, remember } from "../base/storage";
import type { Session } from "../core/session";
import { type ConnectionStatus, room, turnedAway, visit } from "../state/state";

/** RFC 6455 leaves the close codes from here up to applications, so these come from the room. */
const firstRefusalCode = 4000;
const firstRetryMs = 200;
const longestRetryMs = 3000;
const openTimeoutMs = 8000;

export class Connection {
  bytesReceived = 0;
  private socket: WebSocket | null = null;
  private retryMs = firstRetryMs;
  private timer = 0;
  private welcomed = false;
  /** The messages that wait for the retired passes to load, while any do. */
  private held: Uint8Array[] | null = null;
  private newerBuild: string | null = null;
  /** If true, a reconnection says so, and the server does not recreate a room that was deleted. */
  private wasInRoom = false;
  /** False on a published work, where a socket would make an empty room under the copy's name. */
  private roomExists = visit.kind.peek() === null;

  constructor(
    private readonly session: Session,
    private readonly onChange: () => void,
  ) {
    addEventListener("online", () => this.retryNow());
    credentials.subscribe((text) => {
      session.setCredentials(text);
      this.flush();
      // A new key may open a room that has forbidden the player, but not one that is deleted.
      this.retryNow(room.refusal.peek()?.code !== CloseCode.deleted);
    });
  }

  status(hasWorld: boolean): ConnectionStatus {
    if (this.session.connected) return "connected";
    if (turnedAway.peek()) return "closed";
    return hasWorld ? "reconnecting" : "connecting";
  }

  /** Sends the messages that the core has waiting, if the socket is open. */
  flush(): void {
    const { socket } = this;
    if (socket?.readyState === WebSocket.OPEN)
      this.session.sendOutgoing((message) => socket.send(message));
  }

  /** Gives up this socket without waiting for the other end, and opens another soon. */
  drop(): void {
    if (this.socket === null) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = this.held = null;
    this.session.socketClosed();
    // The delay is random, so that a restarted server is not met by everyone at once.
    this.later(() => this.retryNow(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 1.6, longestRetryMs);
    this.onChange();
  }

  retryNow(evenIfTurnedAway = false): void {
    if (this.socket === null && this.roomExists && (evenIfTurnedAway || !turnedAway.peek()))
      this.open();
  }

  /** For a page that opened on a published work, once its room has been made. */
  joinNewRoom(): void {
    this.roomExists = true;
    this.retryNow();
  }

  private later(action: () => void, ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }

  private open(): void {
    const socket = new WebSocket(site.socketUrl() + (this.wasInRoom ? "?again=1" : ""));
    this.socket = socket;
    this.welcomed = false;
    this.later(() => this.drop(), openTimeoutMs);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.session.socketOpened();
      this.flush();
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      this.bytesReceived += data.byteLength;
      const bytes = new Uint8Array(data);
      const message = bytes[0] === packedMarker ? decompress(bytes.subarray(1)) : bytes;
      if (this.held !== null) this.held.push(message);
      else if (this.session.lacksPassesFor(message)) void this.holdForRetiredPasses(message);
      else this.receive(message);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === CloseCode.wrong_version) reloadOnce(`not ${site.build}`);
      room.refusal.value = code >= firstRefusalCode ? { code, reason } : null;
      this.drop();
      if (turnedAway.peek()) this.session.turnedAway();
    };
  }

  private async holdForRetiredPasses(first: Uint8Array): Promise<void> {
    const held = [first];
    this.held = held;
    const [loading] = await Promise.allSettled([this.session.loadRetiredPasses()]);
    if (this.held !== held) return;
    if (loading.status === "rejected") return this.drop();
    // A bad message drops the socket, and with it the rest.
    for (const message of held) if (this.held === held) this.receive(message);
    this.held = null;
  }

  private receive(message: Uint8Array): void {
    const error = this.session.receive(message);
    if (error !== "") {
      console.error(`Sandlot: a bad message from the server: ${error}`);
      this.drop();
      return;
    }
    if (!this.welcomed) this.welcome();
    // A reload would lose the strokes and chat that were kept while the server was away.
    if (this.newerBuild !== null && !this.session.delivering) reloadOnce(this.newerBuild);
    this.onChange();
  }

  private welcome(): void {
    this.welcomed = this.wasInRoom = true;
    this.retryMs = firstRetryMs;
    room.refusal.value = null;
    const build = this.session.serverBuild;
    this.newerBuild = build === site.build ? null : build;
  }
}

/** Reloads to get the `wanted` build, but only once: a cache may serve the old page again. */
function reloadOnce(wanted: string): void {
  if (recall("reloadedFor", "sessionStorage") === wanted) return;
  if (remember("reloadedFor", wanted, "sessionStorage")) location.reload();
}
