// The room's chat. A line of the player's own is shown as unsent until the room has said it
// back or refused it. The core sees that it gets there, and is saved.

import { type Byline, maxChatBytes, type Said, type Unsaid } from "generated/types";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { recallJson, remember } from "../base/storage";
import { fitText, nameOf } from "../base/text";
import type { Presence } from "../core/presence";
import { type ChatLine, room, toast, ui } from "../state/state";

const linesKept = 200;
const readLinesKept = 20;
const readKey = `chatRead.${site.room}`;

const isUnsent = ({ line, refused }: ChatLine): boolean => line === undefined && !refused;

function randomId(): number {
  return crypto.getRandomValues(new Uint8Array(6)).reduce((id, byte) => id * 256 + byte, 0);
}

export class Chat {
  private byline: Byline = { id: 0, person: 0 };
  /** The ids of the last lines read: several, since an owner may remove some. */
  private lastRead = recallJson<number[]>(readKey, []);

  constructor(private readonly presence: Presence) {
    room.status.subscribe((status) => {
      if (status === "closed") this.refuse(isUnsent);
    });
  }

  say(typed: string): void {
    const line = { id: randomId(), profile: profile.value, text: fitText(typed, maxChatBytes) };
    if (line.text === "") return;
    room.chat.value = [...room.chat.value, line];
    this.presence.post(line.id, line.text);
  }

  sayAgain(refused: ChatLine): void {
    room.chat.value = room.chat.value.filter((line) => line !== refused);
    this.say(refused.text);
  }

  markRead(): void {
    const ids = room.chat.peek().flatMap(({ id, line }) => (line === undefined ? [] : [id]));
    if (ids.length > 0) {
      this.lastRead = ids.slice(-readLinesKept);
      remember(readKey, JSON.stringify(this.lastRead));
    }
    ui.unread.value = 0;
  }

  takeByline(byline: Byline): void {
    this.byline = byline;
  }

  takeLine(said: Said): void {
    const { id, person } = this.byline;
    const lines = room.chat.value;
    const isSame = (line: ChatLine): boolean =>
      line.id === id && (line.person ?? person) === person;
    const known = lines.find(isSame);
    // The room repeats its last lines to each new connection. One that it lost in a crash, and was
    // sent again, may have another number now.
    if (known?.line !== undefined) {
      known.line = said.line;
      return;
    }
    const others = lines.filter((line) => line !== known).slice(1 - linesKept);
    room.chat.value = [
      ...others.filter((line) => !isUnsent(line)),
      { id, person, line: said.line, profile: said.profile, text: said.text },
      ...others.filter(isUnsent),
    ];
    this.countUnread();
    const live = room.status.value === "connected";
    if (live && !known && !ui.peopleOpen.value)
      toast(said.text, { ...said.profile, name: nameOf(said.profile) });
  }

  takeRefusal(id: number): void {
    this.refuse((line) => line.id === id);
  }

  takeRemoval({ person, last_line }: Unsaid): void {
    const kept = room.chat.value.filter((l) => l.person !== person || (l.line ?? 0) > last_line);
    if (kept.length === room.chat.value.length) return;
    room.chat.value = kept;
    ui.overheard.value = null;
    this.countUnread();
  }

  private refuse(which: (line: ChatLine) => boolean): void {
    room.chat.value = room.chat
      .peek()
      .map((line) => (which(line) ? { ...line, line: undefined, refused: true } : line));
  }

  /** Counts other people's lines after the last that was read, on this visit or an earlier one. */
  private countUnread(): void {
    const me = room.people.value.find((person) => person.me)?.id;
    const lines = room.chat.value;
    const later = lines.slice(
      lines.map(({ id }) => this.lastRead.includes(id)).lastIndexOf(true) + 1,
    );
    ui.unread.value = later.filter(({ person }) => person !== undefined && person !== me).length;
  }
}
