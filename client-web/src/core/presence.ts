// The people in the room: their names, cursors, viewports, chat and votes.

import type { PresenceExports } from "generated/exports";
import {
  type Cursor,
  CursorFields,
  type News,
  type PlayerInfo,
  type Point,
  type Profile,
  type Viewport,
} from "generated/types";
import { Facade } from "./module";

export class Presence extends Facade<PresenceExports> {
  private rosterRevision = 0;

  setProfile({ name, colour }: Profile): void {
    this.wasm.writeText(name);
    this.exports.set_profile(colour);
    this.changed();
  }

  /** Sends a line of chat, now or once there is a connection. The room takes each id once. */
  post(id: number, text: string): void {
    this.wasm.writeText(text);
    this.exports.post(id);
    this.changed();
  }

  /** Queues the player's viewport for those who follow them, for the caller to flush. */
  shareViewport({ centre, extent }: Viewport): void {
    this.exports.share_viewport(centre.x, centre.y, extent.width, extent.height);
  }

  /** Shows everyone a ping at a cell. */
  mark({ x, y }: Point): void {
    this.exports.mark(x, y);
    this.changed();
  }

  /** Asks for a player's viewports, or with null, for nobody's. */
  follow(player: number | null): void {
    this.exports.follow(player ?? -1);
    this.changed();
  }

  vote(poll: number, yes: boolean): void {
    this.exports.vote(poll, yes);
    this.changed();
  }

  /** What the room has told the player since the last call. */
  takeNews(): News[] {
    return this.wasm.jsonList(this.exports.take_news());
  }

  /** Everyone in the room, or null if that has not changed since the last call. */
  rosterIfChanged(): PlayerInfo[] | null {
    const revision = this.exports.roster_revision();
    if (revision === this.rosterRevision) return null;
    this.rosterRevision = revision;
    return this.wasm.jsonList(this.exports.roster());
  }

  /** The cursors of the other players who are pointing at the world. */
  cursors(): Cursor[] {
    return this.wasm.packedList(this.exports.cursors(), CursorFields);
  }
}
