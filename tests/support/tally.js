// A player who lays numbered cells of wall, one after another, so that what a room has lost can be
// counted and dated.

import assert from "node:assert/strict";
import { PlainClient } from "./plain_client.js";

const width = 1000;

export class Tally {
  /** When each cell was first seen to be in the room. */
  seenAt = [];

  constructor(room, key) {
    Object.assign(this, { room, key });
  }

  /** How many cells the client's world has, which must be the first so many. */
  laid() {
    const wall = this.client.materials.indexOf("wall");
    let count = 0;
    while (
      this.client.cells[Math.floor(count / width) * this.client.width + (count % width)] === wall
    )
      count++;
    return count;
  }

  /** Joins, and goes on laying. Returns the age, as of `since`, of the oldest cell that was lost. */
  async join(server, since = Date.now()) {
    clearInterval(this.timer);
    const client = await PlainClient.join(server, this.room, { key: this.key });
    if (client.frames === 0) return null;
    this.client = client;
    let next = this.laid();
    assert.equal(client.count("wall"), next, "the room has a gap");
    const lost = this.seenAt.splice(next);
    this.timer = setInterval(() => {
      for (let count = this.laid(); this.seenAt.length < count; ) this.seenAt.push(Date.now());
      if (client.closed) clearInterval(this.timer);
      else client.box("wall", [next % width, Math.floor(next++ / width)]);
    }, 25).unref();
    return { cells: lost.length, ms: lost.length > 0 ? Math.max(since - lost[0], 0) : 0 };
  }

  async leave() {
    clearInterval(this.timer);
    await this.client.leave();
  }
}
