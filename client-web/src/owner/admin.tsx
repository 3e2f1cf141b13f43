// The host's page: every room with its load, to close or delete.

import type { HostedRoom, HostOverview } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { site } from "../base/site";
import { timeOf } from "../base/text";
import { ConfirmButton } from "../kit/fields";
import { Page } from "../kit/page";
import { SteadyList } from "../kit/presses";
import { Expiry, Problem, useApi } from "../kit/sheet";
import { api, apiJson } from "../net/api";
import { Reports } from "./reports";

const path = "admin/rooms";
const refreshMs = 2000;
const maxShown = 200;
const megabytes = (bytes: number): string => Math.ceil(bytes / 2 ** 20).toLocaleString();

function factsOf(room: HostedRoom): string {
  const load =
    room.visited_at === null
      ? `${room.players} playing · ${room.busy_percent}% of a core`
      : `last visited ${timeOf(room.visited_at)}`;
  const access = room.closed ? "closed" : room.listed ? "listed" : "private";
  // Titles may be alike, and addresses never are.
  return [`/r/${room.name}`, access, load, room.node].filter(Boolean).join(" · ");
}

export function Admin(): JSX.Element {
  const { value, error, run } = useApi<HostOverview>(path, refreshMs);
  const [query, setQuery] = useState("");
  const act = (...request: Parameters<typeof api>): Promise<void> =>
    run(() => api(...request).then(() => apiJson(path)));
  const rooms = (value?.rooms ?? [])
    .filter(({ name, title }) => `${name} ${title}`.toLowerCase().includes(query.toLowerCase()))
    .sort((a, b) => b.players - a.players);
  return (
    <Page title="Rooms on this server">
      <p class="quiet">
        Published works are in <a href={site.url("gallery")}>the gallery</a>, where you can remove
        any.
      </p>
      {value && (
        <>
          <p class="quiet">
            {value.rooms.reduce((sum, room) => sum + room.players, 0)} playing. The database holds{" "}
            {megabytes(value.disk_bytes)} of {megabytes(value.disk_limit_bytes)} MB. <Expiry />
          </p>
          {value.warning && <p class="problem">Warning: {value.warning}.</p>}
          <Reports />
          <input
            type="search"
            aria-label="Find a room"
            placeholder="Find a room"
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </>
      )}
      <Problem text={error} />
      <SteadyList
        key={query}
        class="records"
        items={rooms}
        most={maxShown}
        keyOf={({ name }) => name}
      >
        {(room) => (
          <>
            <p>
              <a class="who" href={site.url(`r/${room.name}`)}>
                <bdi>{room.title || room.name}</bdi>
              </a>
              <span class="quiet">{factsOf(room)}</span>
            </p>
            <div class="chips">
              <button
                type="button"
                onClick={() =>
                  act(`rooms/${room.name}/settings`, "PATCH", { closed: !room.closed })
                }
              >
                {room.closed ? "Open" : "Close"}
              </button>
              <ConfirmButton
                label="Delete"
                ask="Delete it for good?"
                run={() => act(`rooms/${room.name}`, "DELETE")}
              />
            </div>
          </>
        )}
      </SteadyList>
      {rooms.length > maxShown && <p class="quiet">And {rooms.length - maxShown} more.</p>}
    </Page>
  );
}
