// The others in the room: who they are, what they say and where they look; and the same of us.

import type { Game } from "../game";
import { keys } from "../identity";
import { profile } from "../profile";
import { site } from "../site";
import { type ChatLine, type Poll, room, type Standing, toast, ui } from "../state";
import { recall, remember } from "../storage";
import { fitText, maxChatBytes } from "../text";
import type { Gaze, Point } from "../view/camera";

type News =
  | { kind: "about"; title: string }
  | ({ kind: "said"; player: number } & ChatLine)
  | ({ kind: "marked"; player: number } & Point)
  | ({ kind: "gazed"; player: number } & Gaze)
  | { kind: "notice" | "trouble"; text: string }
  | ({ kind: "standing" } & Standing)
  | { kind: "steps"; undo: number; redo: number }
  | ({ kind: "poll" } & Poll);

const chatLinesKept = 200;
const gazeIntervalMs = 120;

export class People {
  private rosterRevision = 0;
  private gazeTimer = 0;

  constructor(private readonly game: Game) {
    const { core, camera } = game;
    profile.subscribe(({ name, colour }) => {
      core.writeText(name);
      game.act((wasm) => wasm.set_profile(colour));
    });
    room.following.subscribe((id) => game.act((wasm) => wasm.follow(id ?? -1)));
    camera.onMove(() => this.shareGazeSoon());
    room.link.subscribe((link) => {
      if (link === "connected") this.shareGazeSoon();
      else room.following.value = room.poll.value = null;
    });
  }

  /** Returns whether it was sent. */
  say(text: string): boolean {
    this.game.core.writeText(fitText(text, maxChatBytes));
    const sent = this.game.core.wasm.say() === 1;
    this.game.connection.flush();
    return sent;
  }

  /** Takes in what the room has told the core. */
  listen(): void {
    const { core } = this.game;
    if (this.rosterRevision !== core.wasm.roster_revision()) {
      this.rosterRevision = core.wasm.roster_revision();
      room.players.value = core.json(core.wasm.roster());
      if (!room.players.value.some((p) => p.id === room.following.value))
        room.following.value = null;
    }
    const length = core.wasm.news();
    if (length > 0) for (const news of core.json<News[]>(length)) this.hear(news);
  }

  private hear(news: News): void {
    if (news.kind === "about") room.title.value = news.title;
    if (news.kind === "notice") toast(news.text);
    if (news.kind === "trouble") room.trouble.value = news.text;
    if (news.kind === "standing") this.hearStanding(news);
    if (news.kind === "steps") room.steps.value = news;
    if (news.kind === "poll") this.hearPoll(news);
    if (news.kind === "marked") this.game.cursors.showMark(news.player, news);
    if (news.kind === "said") this.hearChat(news);
    if (news.kind === "gazed" && news.player === room.following.value) this.game.camera.show(news);
  }

  private hearStanding(standing: Standing): void {
    room.standing.value = standing;
    if (standing.role !== "owner" && ui.panel.value === "settings") ui.panel.value = null;
    const greeted = `greeted.${site.room}`;
    if (standing.role !== "owner" || site.watching || keys.value.host || recall(greeted)) return;
    remember(greeted, "yes");
    toast("This room is yours. Its owner link is in the room’s settings.");
  }

  private hearPoll(poll: Poll): void {
    room.poll.value = poll.outcome === "open" ? poll : null;
    if (poll.outcome !== "open")
      toast(poll.outcome === "passed" ? "The vote passed." : "The vote did not pass.");
  }

  private hearChat(said: ChatLine): void {
    // The last lines come again with each connection.
    if (room.chat.value.some(({ line, text }) => line === said.line && text === said.text)) return;
    room.chat.value = [...room.chat.value.slice(1 - chatLinesKept), said];
    if (ui.peopleOpen.value) return;
    ui.unread.value++;
    if (room.link.value === "connected") toast(said.text, said);
  }

  private shareGazeSoon(): void {
    // Not while following, or two who follow each other would drift for ever.
    if (this.gazeTimer !== 0 || room.following.peek() !== null) return;
    this.gazeTimer = setTimeout(() => {
      this.gazeTimer = 0;
      const { x, y, width, height } = this.game.camera.gaze();
      this.game.core.wasm.gaze(x, y, width, height);
      this.game.connection.flush();
    }, gazeIntervalMs);
  }
}
