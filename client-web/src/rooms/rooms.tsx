// The rooms that a player can go to: their own, the private ones that they have been in, and the
// listed ones, as they look now.

import type { ListedRoom } from "generated/answers";
import { maxTitleBytes } from "generated/types";
import { Plus, Users } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { secret } from "../base/identity";
import { site } from "../base/site";
import { fitText, timeOf } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { SteadyList } from "../kit/presses";
import { Expiry, Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { apiJson, reasonOf } from "../net/api";
import { fetchOwnRooms, keysFor, type OwnRoom } from "../net/known-rooms";

const refreshMs = 2500;
const typingPauseMs = 250;
const roomsPerPage = 48;
const privacies = { listed: "", unlisted: "Unlisted", "invite-only": "Invite only" };

type Room = ListedRoom & Partial<OwnRoom>;

const pictureUrl = (name: string): string => site.url(`api/rooms/${name}/thumbnail.png`);

/** An image cannot send a key, so the picture of a room that may ask for one is fetched. */
function PrivatePicture({ name }: { name: string }): JSX.Element {
  const [src, setSrc] = useState("");
  useEffect(() => {
    fetch(pictureUrl(name), { headers: { "Sandlot-Key": `${secret.value}.${keysFor(name)}` } })
      .then(async (response) => response.ok && setSrc(URL.createObjectURL(await response.blob())))
      .catch(() => {});
  }, [name]);
  useEffect(() => () => URL.revokeObjectURL(src), [src]);
  return src ? <img src={src} alt="" /> : <i />;
}

function Card({
  room,
  round,
  ambiguous,
}: {
  room: Room;
  round: number;
  ambiguous: boolean;
}): JSX.Element {
  const { name, title, players, visibility, visitedAt } = room;
  // A listed room that is closed to newcomers refuses a request for its picture with no credentials.
  const [refused, setRefused] = useState(false);
  const facts = [visibility && privacies[visibility], visitedAt && timeOf(visitedAt)].filter(
    Boolean,
  );
  return (
    <a class="card" href={site.url(`r/${name}`)} aria-current={name === site.room}>
      {visibility && (visibility !== "listed" || refused) ? (
        <PrivatePicture name={name} />
      ) : (
        <img
          src={`${pictureUrl(name)}?${players > 0 ? round : ""}`}
          alt=""
          loading="lazy"
          onError={() => setRefused(true)}
        />
      )}
      <span>
        <bdi>{title || name}</bdi>
        <Users size={14} aria-label="People:" /> {players}
      </span>
      {facts.length > 0 && <small>{facts.join(" · ")}</small>}
      {ambiguous && <small>{name}</small>}
    </a>
  );
}

function Section({
  heading,
  rooms,
  round,
}: {
  heading: string;
  rooms: Room[];
  round: number;
}): JSX.Element | null {
  const [shown, setShown] = useState(roomsPerPage);
  if (rooms.length === 0) return null;
  const isAmbiguous = (room: Room): boolean =>
    room.title !== "" &&
    rooms.some((other) => other.title === room.title && other.name !== room.name);
  return (
    <section class="rooms" aria-label={heading}>
      <h3>{heading}</h3>
      <SteadyList class="cards" items={rooms} most={shown} keyOf={({ name }) => name}>
        {(room) => <Card room={room} round={round} ambiguous={isAmbiguous(room)} />}
      </SteadyList>
      {rooms.length > shown && (
        <button type="button" class="plain" onClick={() => setShown(shown + roomsPerPage)}>
          Show more rooms
        </button>
      )}
    </section>
  );
}

/** The listed rooms that the server finds for `query`, which its plain list may leave out. */
function useSearch(query: string): ListedRoom[] {
  const [found, setFound] = useState<ListedRoom[]>([]);
  useEffect(() => {
    if (query === "") return setFound([]);
    let wanted = true;
    const search = (): unknown =>
      apiJson<ListedRoom[]>(`rooms?search=${encodeURIComponent(query)}`).then(
        (rooms) => wanted && setFound(rooms),
        () => {},
      );
    const timer = setTimeout(search, typingPauseMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [query]);
  return found;
}

export function Rooms(): JSX.Element {
  const { value: listed = [], error, round } = useApi<ListedRoom[]>("rooms", refreshMs);
  const [own, setOwn] = useState<{ rooms: OwnRoom[]; error?: string }>();
  const [query, setQuery] = useState("");
  const found = useSearch(query);
  useEffect(() => {
    fetchOwnRooms().then(
      (rooms) => setOwn({ rooms }),
      (failure) => setOwn({ rooms: [], error: reasonOf(failure) }),
    );
  }, []);

  const matches = ({ name, title }: Room): boolean =>
    `${name} ${title}`.toLowerCase().includes(query.toLowerCase());
  const known = own?.rooms.filter(matches) ?? [];
  const yours = known.filter(({ owner }) => owner);
  const visited = known.filter(({ owner, visibility }) => !owner && visibility !== "listed");
  const isCommons = ({ name }: Room): number => Number(name === "commons");
  const others = [...new Map([...found, ...listed].map((room) => [room.name, room])).values()]
    .filter((room) => matches(room) && !yours.some(({ name }) => name === room.name))
    .sort((a, b) => isCommons(b) - isCommons(a) || b.players - a.players);
  return (
    <Sheet title="Rooms" class="browse">
      <div class="row">
        <input
          type="search"
          aria-label="Find a room"
          placeholder="Find a room"
          dir="auto"
          onInput={(event) => setQuery(fitText(event.currentTarget.value, maxTitleBytes))}
        />
        <IconButton
          icon={Plus}
          label="New room"
          class="primary"
          worded
          onClick={() => showPanel("new-room")}
        />
      </div>
      {/* Nothing is shown until the first section is known, which would push the others down. */}
      {own && (
        <Fragment key={query}>
          <Section heading="Yours" rooms={yours} round={round} />
          <Section heading="Private rooms that you have been in" rooms={visited} round={round} />
          <Section heading="Open to all" rooms={others} round={round} />
        </Fragment>
      )}
      {query !== "" && yours.length + visited.length + others.length === 0 && (
        <p class="quiet">No room is called that.</p>
      )}
      <Expiry />
      <Problem text={error ?? own?.error} />
    </Sheet>
  );
}
