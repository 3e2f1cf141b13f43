// Everyone who is in the room or has drawn in it, and what an owner can do about them.

import type { Person } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { keys } from "../base/identity";
import { cssColour } from "../base/profile";
import { takeFocus } from "../kit/fields";
import { SteadyList } from "../kit/presses";
import { Problem, useApi } from "../kit/sheet";
import { api, apiJson, thisRoom } from "../net/api";
import { Removal, takeBackRemoval } from "./removal";

const refreshMs = 2500;

function factsOf(person: Person): string {
  return [
    person.owner && (person.host ? "host" : "owner"),
    person.banned
      ? `banned${person.address_banned ? ", with their address" : ""}`
      : person.seats.length > 0
        ? "here"
        : "has left",
    person.muted && "muted",
    person.has_drawn && `${person.cells.toLocaleString()} cells`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * What an owner can do to a person, each as a button's label, the last part of its route, and
 * whether it applies now. One that does not keeps its place, so that no other moves under the pointer.
 */
function actionsFor(person: Person): [label: string, action: string, applies: boolean][] {
  const { owner, muted, banned, address_banned, seats, has_drawn } = person;
  const mayUnseat = owner && !person.host && keys.value.host !== undefined;
  const removal: [string, string, boolean] = ["Remove their work", "remove-work", true];
  const takingBack: (typeof removal)[] = person.removed
    ? [["Bring their work back", "take-back", true]]
    : [];
  if (owner && !mayUnseat) return has_drawn ? [removal, ...takingBack] : [];
  return [
    owner
      ? ["Unseat", "unseat", true]
      : muted
        ? ["Unmute", "unmute", true]
        : ["Mute", "mute", !banned],
    ["Kick", "kick", !owner && seats.length > 0],
    banned ? ["Unban", "unban", true] : ["Ban", "ban", true],
    ["Ban their address", "ban-address", !address_banned],
    removal,
    ...takingBack,
  ];
}

/** Whom else an action would hit, or what it would do for good. Empty if there is nothing to ask. */
function warningFor(person: Person, action: string): string {
  const others = person.others_at_address;
  const byAddress = action === "ban-address";
  return [
    action === "remove-work" &&
      !person.has_drawn &&
      "They have drawn nothing. This takes out all that they said, and cannot be taken back.",
    person.owner &&
      (action === "unseat" || action.startsWith("ban")) &&
      "This takes the room from them, and revokes its owner link for everyone.",
    byAddress &&
      others > 0 &&
      `This also bans ${others} other ${others === 1 ? "person" : "people"} at the same address.`,
    byAddress &&
      person.at_your_address &&
      "You have that address too. If you are not on their network, this server may see everyone at one address, and the ban would shut out all but owners.",
  ]
    .filter(Boolean)
    .join(" ");
}

function Actions({
  person,
  act,
}: {
  person: Person;
  act: (action: string) => unknown;
}): JSX.Element {
  const [asked, setAsked] = useState<[string, string] | null>(null);
  if (asked !== null) {
    const [label, action] = asked;
    const confirm = (): void => {
      setAsked(null);
      act(action);
    };
    return (
      <div key="question" class="question">
        <p class="problem" role="alert">
          {warningFor(person, action)}
        </p>
        <div class="chips">
          <button type="button" ref={takeFocus} onClick={() => setAsked(null)}>
            Cancel
          </button>
          <button type="button" class="danger" onClick={confirm}>
            {label} anyway
          </button>
        </div>
      </div>
    );
  }
  return (
    <div class="chips even">
      {actionsFor(person).map(([label, action, applies]) => (
        <button
          key={action}
          type="button"
          disabled={!applies}
          onClick={() => (warningFor(person, action) ? setAsked([label, action]) : act(action))}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function Moderation(): JSX.Element {
  const path = `${thisRoom}/people`;
  const { value, error, run } = useApi<Person[]>(path, refreshMs);
  const people = value?.filter((person) => !person.you);
  const [suspect, setSuspect] = useState<Person | null>(null);
  const act = async (person: Person, action: string): Promise<void> => {
    if (action === "remove-work" && person.has_drawn) return setSuspect(person);
    await run(async () => {
      if (action === "take-back") await takeBackRemoval(person);
      else await api(`${path}/${person.id}/${action}`, "POST");
      return apiJson(path);
    });
  };
  if (suspect !== null) return <Removal person={suspect} close={() => setSuspect(null)} />;
  return (
    <>
      {people?.length === 0 && <p class="quiet">Nobody else has been here yet.</p>}
      <SteadyList class="records" items={people ?? []} keyOf={({ id }) => id}>
        {(person) => (
          <>
            <p>
              <bdi class="who" style={{ "--colour": cssColour(person.colour) }}>
                {person.name || "Guest"}
              </bdi>
              <span class="quiet">{factsOf(person)}</span>
            </p>
            <Actions person={person} act={(action) => act(person, action)} />
          </>
        )}
      </SteadyList>
      <Problem text={error} />
    </>
  );
}
