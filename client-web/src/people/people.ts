// Puts the room's roster and news into the interface, and tells the room the player's own name and
// viewport, and whom they follow.

import { computed, effect } from "@preact/signals";
import type { News, Permissions, PlayerInfo, Poll, PollDetails } from "generated/types";
import { noteDiscovery } from "../base/discoveries";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { recallJson, remember } from "../base/storage";
import type { Presence } from "../core/presence";
import { announce, announceOutcome } from "../history/announcements";
import type { Connection } from "../net/connection";
import { type Person, room, toast, ui } from "../state/state";
import type { Camera } from "../view/camera";
import type { Cursors } from "../view/cursors";
import { Chat } from "./chat";

const viewportIntervalMs = 120;
const followingKey = `following.${site.room}`;

/** The person who is followed, while they are here. */
export const leader = computed(() =>
  room.people.value.find(({ id }) => id === room.following.value?.id),
);
const leadersSeat = computed(() =>
  room.status.value === "connected" ? (leader.value?.seats.at(-1) ?? null) : null,
);

export class People {
  readonly chat: Chat;
  /** The person at each seat, in the order in which the seats were taken. */
  private readonly personAt = new Map<number, number>();
  private pollDetails: PollDetails | null = null;
  private viewportTimer = 0;

  constructor(
    private readonly presence: Presence,
    private readonly connection: Connection,
    private readonly camera: Camera,
    private readonly cursors: Cursors,
  ) {
    this.chat = new Chat(presence);
    profile.subscribe((chosen) => presence.setProfile(chosen));
    const { id, name = "" } = recallJson<{ id?: number; name?: string }>(
      followingKey,
      {},
      "sessionStorage",
    );
    room.following.value = id === undefined ? null : { id, name };
    effect(() => {
      remember(followingKey, JSON.stringify(room.following.value), "sessionStorage");
    });
    leadersSeat.subscribe((seat) => presence.follow(seat));
    camera.onMove(() => this.shareViewportSoon());
    room.status.subscribe((status) => {
      if (status === "connected") this.shareViewportSoon();
      else room.poll.value = null;
    });
  }

  /** Takes in the roster and the news that have reached the core since the last call. */
  update(): void {
    const news = this.presence.takeNews();
    // Identities come first, since the roster needs them, and the chat needs the roster.
    for (const { kind, value } of news) {
      if (kind !== "Identities") continue;
      for (const { player, person } of value.entries) {
        this.personAt.delete(player);
        this.personAt.set(player, person);
      }
    }
    const players = this.presence.rosterIfChanged();
    if (players !== null) {
      room.players.value = players;
      room.people.value = this.peopleAmong(players);
    }
    for (const item of news) this.handle(item);
  }

  private peopleAmong(players: PlayerInfo[]): Person[] {
    const bySeat = new Map(players.map((player) => [player.id, player]));
    const people = new Map<number, Person>();
    for (const [seat, id] of this.personAt) {
      const player = bySeat.get(seat);
      if (player === undefined) continue;
      const { me = false, seats = [] } = people.get(id) ?? {};
      people.set(id, { id, profile: player.profile, me: me || player.me, seats: [...seats, seat] });
    }
    return [...people.values()];
  }

  private handle({ kind, value }: News): void {
    switch (kind) {
      case "RoomInfo":
        room.title.value = value.title;
        room.listed.value = value.listed;
        break;
      case "Notice":
        toast(value.text);
        break;
      case "Announcement":
        announce(value);
        break;
      case "Discovered":
        noteDiscovery(value.key);
        break;
      case "Trouble":
        room.saveError.value = value.text;
        break;
      case "UndoDepth":
        room.undoDepth.value = value;
        break;
      case "Permissions":
        handlePermissions(value);
        break;
      case "Restrictions":
        room.restrictions.value = value;
        break;
      case "PollDetails":
        this.pollDetails = value;
        break;
      case "Poll":
        if (this.pollDetails !== null) handlePoll({ ...value, ...this.pollDetails });
        break;
      case "Identities":
        break;
      case "Byline":
        this.chat.takeByline(value);
        break;
      case "Said":
        this.chat.takeLine(value);
        break;
      case "PostRefused":
        this.chat.takeRefusal(value.id);
        break;
      case "Unsaid":
        this.chat.takeRemoval(value);
        break;
      case "Marked":
        this.cursors.showMark(value.player, value.at);
        break;
      case "PlayerViewport":
        if (value.player === leadersSeat.value) this.camera.show(value.viewport);
        break;
      default:
        // A new kind of news in the C++ fails the type check here.
        kind satisfies never;
    }
  }

  private shareViewportSoon(): void {
    // A follower shares nothing, or two who follow each other would drift for ever.
    if (this.viewportTimer !== 0 || room.following.peek() !== null) return;
    this.viewportTimer = setTimeout(() => {
      this.viewportTimer = 0;
      this.presence.shareViewport(this.camera.viewport());
      this.connection.flush();
    }, viewportIntervalMs);
  }
}

function handlePermissions(permissions: Permissions): void {
  room.permissions.value = permissions;
  if (permissions.role !== "owner" && ui.panel.value === "settings") ui.panel.value = null;
}

function handlePoll(poll: Poll & PollDetails): void {
  const open = poll.outcome === "open";
  room.poll.value = open ? { ...poll, endsAt: performance.now() + poll.left_us / 1000 } : null;
  if (!open) announceOutcome(poll);
}
