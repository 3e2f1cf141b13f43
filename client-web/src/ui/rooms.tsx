// The listed rooms, as they look now.

import { Plus, Users } from "lucide-preact";
import type { JSX } from "preact";
import type { ListedRoom } from "../net/api";
import { site } from "../site";
import { IconButton } from "./icon-button";
import { Expiry, Problem, Sheet, showPanel, useApi } from "./sheet";

const refreshMs = 2500;
const maxShown = 48;

export function Rooms(): JSX.Element {
  const { value = [], error, round } = useApi<ListedRoom[]>("rooms", refreshMs);
  const rooms = [...value].sort((a, b) => b.players - a.players).slice(0, maxShown);
  return (
    <Sheet title="Rooms">
      <div class="cards">
        <IconButton
          icon={Plus}
          label="New room"
          class="card new"
          worded
          onClick={() => showPanel("new-room")}
        />
        {rooms.map(({ name, title, players }) => (
          <a key={name} class="card" href={site.url(`r/${name}`)} aria-current={name === site.room}>
            <img
              src={site.url(`api/rooms/${name}/thumbnail.png?${players > 0 ? round : ""}`)}
              alt=""
              loading="lazy"
            />
            <span>
              <bdi>{title || name}</bdi>
              <Users size={14} aria-label="People:" /> {players}
            </span>
          </a>
        ))}
      </div>
      <Expiry />
      <Problem text={error} />
    </Sheet>
  );
}
