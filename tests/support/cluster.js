// PostgreSQL, HAProxy and some nodes, with a player who counts in each of several rooms.

import assert from "node:assert/strict";
import { runBots, startServer, until } from "./program.js";
import { freePort, startHaproxy, startPostgres } from "./servers.js";
import { Tally } from "./tally.js";

export const key = "the-secret-of-the-counter";

export class Cluster {
  nodes = [];
  /** Each time that a counting player came back: the room, what it had lost, and the pause. */
  returns = [];
  running = true;

  static async start({ nodes = 3, places = 4, args = [], program } = {}) {
    const cluster = new Cluster();
    cluster.postgres = await startPostgres();
    cluster.database = cluster.postgres.database();
    cluster.args = ["--database", cluster.database, "--trusted-proxy", "127.0.0.1", ...args];
    cluster.ports = [];
    for (let i = 0; i < places; i++) cluster.ports.push(await freePort());
    await Promise.all(Array.from({ length: nodes }, (_, i) => cluster.startNode(i, program)));
    cluster.front = await startHaproxy(cluster.ports);
    return cluster;
  }

  async startNode(i, program) {
    this.nodes[i] = await startServer({ port: this.ports[i], args: this.args, program });
    this.hostKey ??= `.${this.nodes[i].hostKey()}`;
  }

  async ownerOf(room, asked = this.nodes[0]) {
    const { rooms } = await asked.json("admin/rooms", { key: this.hostKey });
    return this.ports.indexOf(Number(rooms.find(({ name }) => name === room)?.node.split(":")[1]));
  }

  /** Counts in each room until stop(), coming back as a page would, with bots pouring in one more. */
  async play(rooms) {
    this.tallies = rooms.map((room) => new Tally(room, key));
    const count = async (tally) => {
      for (let leftAt = null; this.running; leftAt = tally.seenAt.at(-1)) {
        const lost = await until(
          `${tally.room} is open`,
          () => !this.running || tally.join(this.front, leftAt ?? 0).catch(unlessWrong),
          120_000,
        );
        if (leftAt) this.returns.push({ room: tally.room, ...lost, pauseMs: Date.now() - leftAt });
        await until("it is closed", () => !this.running || tally.client.closed, 3_600_000);
      }
    };
    const pour = async () => {
      while (this.running) {
        const report = await runBots(`${this.front.url}/r/bots`, {
          players: 6,
          painters: 2,
          seconds: 3,
        }).catch(({ stdout }) => stdout && JSON.parse(stdout));
        assert.equal(report?.checksums?.disagreed ?? 0, 0);
      }
    };
    this.playing = Promise.all([...this.tallies.map(count), pour()]);
    await this.everyRoomGoesOn();
  }

  async everyRoomGoesOn() {
    const since = Date.now();
    const going = ({ client, seenAt }) => client && !client.closed && seenAt.at(-10) > since;
    await Promise.race([
      this.playing,
      until("every room goes on", () => this.tallies.every(going), 60_000),
    ]);
  }

  /** Does something to the cluster, waits until play goes on, and gives the worst of what it cost. */
  async suffer(event) {
    this.returns = [];
    await event();
    await this.everyRoomGoesOn();
    const worst = (field) => Math.max(0, ...this.returns.map((one) => one[field]));
    return {
      returns: this.returns.length,
      cellsLost: worst("cells"),
      lostMs: worst("ms"),
      pauseMs: worst("pauseMs"),
    };
  }

  async stop() {
    this.running = false;
    await this.front.stop();
    await Promise.all(this.nodes.map((node) => node.stop("SIGKILL")));
    await this.postgres.stop();
    await this.playing;
  }
}

function unlessWrong(error) {
  if (error instanceof assert.AssertionError) throw error;
}

/** What can befall a cluster. Each picks on the node that has `room`. */
export const events = {
  async "kill -9 of a node"(cluster, room) {
    const victim = await cluster.ownerOf(room);
    await cluster.nodes[victim].stop("SIGKILL");
    await cluster.everyRoomGoesOn();
    await cluster.startNode(victim);
  },
  async "a node frozen past its lease"(cluster, room) {
    const node = cluster.nodes[await cluster.ownerOf(room)];
    process.kill(node.pid, "SIGSTOP");
    await cluster.everyRoomGoesOn().finally(() => process.kill(node.pid, "SIGCONT"));
  },
  async "a node added, and all restarted in turn"(cluster) {
    await cluster.startNode(3);
    for (let i = 0; i < 4; i++) {
      await cluster.everyRoomGoesOn();
      assert.equal(await cluster.nodes[i].stop(), 0);
      await cluster.startNode(i);
    }
  },
  async "PostgreSQL restarted"({ postgres }) {
    await postgres.stop("SIGQUIT");
    await postgres.start();
  },
  async "PostgreSQL away for longer than a lease"({ postgres, tallies }) {
    await postgres.stop();
    await until("every player is told", () => tallies.every(({ client }) => client.closed), 60_000);
    for (const { client } of tallies)
      assert.deepEqual(client.closed, {
        code: 4009,
        reason: "the server has lost touch with its database",
      });
    await postgres.start();
  },
};
