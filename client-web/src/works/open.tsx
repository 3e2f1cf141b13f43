// What the address of a published work opens on.

import type { Time } from "generated/answers";
import type { JSX } from "preact";
import { site } from "../base/site";
import type { Game } from "../game/game";
import { api, apiJson } from "../net/api";
import { visited } from "./bar";
import { fetchWorkWithKey } from "./key";
import { Visit } from "./visit";
import { Wall } from "./wall";

/** A teacher gets the class's wall. Anyone else gets a function that plays the work in a game. */
export type OpenedWork = { page: JSX.Element } | { play(game: Game): void };

export async function openWork(): Promise<OpenedWork> {
  const path = `works/${site.work}`;
  const runId = new URLSearchParams(location.search).get("run");
  const run = runId
    ? await apiJson<Time[]>(`${path}/times`).then(
        (times) => times.find(({ id }) => id === runId),
        () => undefined,
      )
    : undefined;
  const [work, replay] = await Promise.all([
    fetchWorkWithKey(),
    api(`${path}${run ? `/times/${run.id}` : ""}/replay`).then((response) =>
      response.arrayBuffer(),
    ),
  ]);
  document.title = `${work.title} · Sandlot`;
  if (work.class && work.yours && !site.watching) return { page: <Wall work={work} /> };
  visited.value = work;
  return {
    play: (game) =>
      new Visit(game, { ...work, ticks: run?.ticks ?? work.ticks }, new Uint8Array(replay)),
  };
}
