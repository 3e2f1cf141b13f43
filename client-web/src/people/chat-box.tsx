// The lines of chat, and the field for writing one.

import { maxChatBytes } from "generated/types";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drafted, draftOf } from "../base/drafts";
import { cssColour } from "../base/profile";
import { nameOf } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { ArrowDown, SendHorizontal } from "../kit/icons";
import { type ChatLine, room, turnedAway, ui } from "../state/state";
import type { Chat } from "./chat";

/** How near the end of the log a reader must be to be carried along with it. */
const nearEndPixels = 24;

function Line({ line, chat }: { line: ChatLine; chat: Chat }): JSX.Element {
  const unsent = line.line === undefined;
  return (
    <p class={unsent ? "unsent" : undefined}>
      <bdi class="who" style={{ "--colour": cssColour(line.profile.colour) }}>
        {nameOf(line.profile)}
      </bdi>
      <bdi>{line.text}</bdi>
      {unsent && !line.refused && <small>Sending…</small>}
      {line.refused && (
        <button type="button" class="problem" onClick={() => chat.sayAgain(line)}>
          Not sent. Try again
        </button>
      )}
    </p>
  );
}

export function ChatBox({ chat }: { chat: Chat }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const draft = draftOf("chat");
  const lines = room.chat.value;
  const muted = !room.permissions.value.may_chat;

  const showEnd = (): void => {
    atEnd.current = true;
    log.current?.scrollTo(0, log.current.scrollHeight);
    chat.markRead();
  };
  useLayoutEffect(() => {
    if (atEnd.current) showEnd();
  }, [lines]);
  const noteScroll = ({ currentTarget: box }: JSX.TargetedEvent<HTMLDivElement>): void => {
    atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < nearEndPixels;
    if (atEnd.current && ui.unread.value > 0) chat.markRead();
  };
  const send = (event: Event): void => {
    event.preventDefault();
    chat.say(draft.value ?? "");
    draft.value = null;
    showEnd();
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="chat" role="log" aria-label="Chat" tabIndex={0} ref={log} onScroll={noteScroll}>
        {lines.map((line) => (
          <Line key={`${line.id} ${line.person}`} line={line} chat={chat} />
        ))}
      </div>
      <form class="say" onSubmit={send}>
        {ui.unread.value > 0 && (
          <IconButton
            icon={ArrowDown}
            label="New messages"
            class="primary newer"
            worded
            onClick={showEnd}
          />
        )}
        <input
          aria-label="Message"
          placeholder={muted ? "The owner has muted you" : "Say something"}
          disabled={muted || turnedAway.value}
          dir="auto"
          maxLength={Math.floor(maxChatBytes / 3)}
          {...drafted(draft)}
        />
        <button type="submit" aria-label="Send">
          <SendHorizontal size={18} aria-hidden="true" />
        </button>
      </form>
    </>
  );
}
