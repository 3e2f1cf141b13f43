// Plays a published work's short replay, and at the first touch makes it the player's own room.
//
// The room is made from a tick that is a little ahead, and waits there. The replay plays on to that
// tick and gives way to the room's world, so the picture neither jumps nor blanks.

import { effect } from "@preact/signals";
import type { NewRoom, Work } from "generated/answers";
import { normalSpeed, ticksPerSecond } from "generated/types";
import { keepKey } from "../base/identity";
import { site } from "../base/site";
import type { Game } from "../game/game";
import { apiJson, reasonOf } from "../net/api";
import { room, toast, visit } from "../state/state";

const restTicks = 90;
const handOverTicks = 12;
/** A slow device plays slowly, and does not try to make it up. */
const longestFrameMs = 50;

export class Visit {
  private ticks = 0;
  /** The tick that the room has been asked for at. */
  private last: number | null = null;

  constructor(
    private readonly game: Game,
    private readonly work: Work,
    replay: Uint8Array,
  ) {
    room.title.value = work.title;
    visit.isCourse = work.course;
    visit.kind.value = work.class ? "class" : "work";
    // A course's link begins a run, unless it is that of someone's replay.
    if (work.course && work.ticks === 0 && !site.watching) visit.touched.value = true;
    effect(() => {
      if (visit.touched.value) void this.askForRoom();
    });
    this.play(replay).catch((error) => toast(`It cannot be played: ${reasonOf(error)}.`));
  }

  private async play(replay: Uint8Array): Promise<void> {
    const { playback, session, world } = this.game.core;
    await playback.open(replay);
    let then = performance.now();
    while (!(session.connected && world.ready)) {
      const [arrived] = await Promise.all([
        playback.seek(Math.min(Math.floor(this.ticks), this.work.ticks)),
        new Promise(requestAnimationFrame),
      ]);
      const ms = Math.min(performance.now() - then, longestFrameMs);
      then = performance.now();
      if (arrived) this.ticks += (ms / 1000) * ticksPerSecond * (world.speed / normalSpeed);
      if (this.last !== null) this.ticks = Math.min(this.ticks, this.last);
      else if (this.ticks > this.work.ticks + restTicks && this.work.ticks > 0) this.ticks = 0;
    }
    playback.close();
    visit.kind.value = null;
    if (!this.work.course) this.game.tools.repeatEarlyPresses();
  }

  private async askForRoom(): Promise<void> {
    this.last ??= Math.min(Math.floor(this.ticks) + handOverTicks, this.work.ticks);
    try {
      const plan = { name: site.room, ticks: this.work.course ? 0 : this.last };
      const made = await apiJson<NewRoom>(`works/${this.work.id}/remix`, "POST", plan);
      keepKey(made.owner_key);
      history.replaceState(null, "", site.url(`r/${site.room}${location.search}`));
      this.game.connection.joinNewRoom();
    } catch (error) {
      this.last = null;
      visit.touched.value = false;
      toast(`It could not be made yours: ${reasonOf(error)}.`);
    }
  }
}
