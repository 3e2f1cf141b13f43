// Who is here, the player's own name and colour, and the chat.

import { maxNameBytes } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colours, cssColour, profile } from "../base/profile";
import { fitText, nameOf } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { Eye, X } from "../kit/icons";
import { SteadyList } from "../kit/presses";
import { type Person, room, toggle, ui } from "../state/state";
import type { Chat } from "./chat";
import { ChatBox } from "./chat-box";

function Me(): JSX.Element {
  const { name, colour } = profile.value;
  const [choosing, setChoosing] = useState(false);
  const rename = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    currentTarget.value = fitText(currentTarget.value, maxNameBytes) || name;
    profile.value = { name: currentTarget.value, colour };
  };
  return (
    <div class="me">
      <button
        type="button"
        class="dot"
        aria-label="Your colour"
        aria-expanded={choosing}
        style={{ "--colour": cssColour(colour) }}
        onClick={() => setChoosing(!choosing)}
      />
      <input
        aria-label="Your name"
        dir="auto"
        maxLength={32}
        defaultValue={name}
        onChange={rename}
      />
      {choosing && (
        <div class="colours">
          {Object.entries(colours).map(([label, rgb]) => (
            <button
              key={label}
              type="button"
              class="dot"
              aria-label={label}
              aria-pressed={rgb === colour}
              style={{ "--colour": cssColour(rgb) }}
              onClick={() => {
                profile.value = { name, colour: rgb };
                setChoosing(false);
              }}
            />
          ))}
        </div>
      )}
    </div>
  );
}

function Other({ person: { id, profile } }: { person: Person }): JSX.Element {
  const followed = room.following.value?.id === id;
  return (
    <button
      type="button"
      class="dot"
      title="Follow their view"
      aria-pressed={followed}
      style={{ "--colour": cssColour(profile.colour) }}
      onClick={() => {
        room.following.value = followed ? null : { id, name: profile.name };
      }}
    >
      <bdi>{nameOf(profile)}</bdi>
      <Eye size={16} aria-hidden="true" />
    </button>
  );
}

export function PeoplePanel({ chat }: { chat: Chat }): JSX.Element {
  const others = room.people.value.filter((person) => !person.me);
  const heading = others.length === 0 ? "Only you so far" : `${others.length + 1} people here`;
  return (
    <aside
      class="people-panel once"
      aria-label="People and chat"
      onKeyDown={(event) => event.key === "Escape" && toggle(ui.peopleOpen)}
    >
      <div class="heading">
        <h2>{room.status.value === "connected" ? heading : "Not connected"}</h2>
        <IconButton icon={X} label="Close" onClick={() => toggle(ui.peopleOpen)} />
      </div>
      <Me />
      <SteadyList class="others" items={others} keyOf={({ id }) => id}>
        {(person) => <Other person={person} />}
      </SteadyList>
      <ChatBox chat={chat} />
    </aside>
  );
}
