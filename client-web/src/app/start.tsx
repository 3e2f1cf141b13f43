// Starts the page: a room, a published work, the gallery or the list of rooms.

import { type JSX, render } from "preact";
import { site } from "../base/site";
import { loadCore } from "../core/core";
import { Game } from "../game/game";
import { installScripting } from "../game/scripting";
import { listenForFiles } from "../import/import";
import { listenToKeys } from "../input/keys";
import { listenToPointers } from "../input/pointer";
import { guardPresses } from "../kit/presses";
import { attempt, reasonOf } from "../net/api";
import { recoverIdentity } from "../net/backup";
import { listenForLinks } from "../net/links";
import { lookAfterOwnership } from "../net/ownership";
import { offerLatestRules } from "../rooms/rules";
import { onlyLooking, room, turnedAway, ui } from "../state/state";
import { keepToAllowedMaterials } from "../tools/materials";
import { followClass } from "../works/copy";
import type { OpenedWork } from "../works/open";
import { App, type LoadLater, later } from "./app";

const root = document.getElementById("app") as HTMLElement;
let game: Game | null = null;
installScripting(() => game);
guardPresses();

function show(page: JSX.Element): void {
  root.replaceChildren();
  render(page, root);
}

async function findWork(loadLater: LoadLater): Promise<OpenedWork | null> {
  await recoverIdentity();
  if (site.work === "") return null;
  later.value = await loadLater();
  return later.value.openWork();
}

async function showWorld(loadLater: LoadLater): Promise<void> {
  const [core, work] = await Promise.all([loadCore(), findWork(loadLater)]);
  if (work && "page" in work) return show(work.page);
  if (work === null) listenForLinks();
  game = new Game(core);
  work?.play(game);
  const { frame, camera, timeline, tools } = game;
  window.sandlot.select("sand");
  keepToAllowedMaterials();
  listenToPointers(frame, camera, tools);
  if (!site.watching) {
    listenToKeys({ editor: core.editor, clip: core.clip, camera, timeline, tools });
    listenForFiles(core.clip, camera);
    offerLatestRules();
  }
  lookAfterOwnership();
  if (!site.watching) followClass();
  room.title.subscribe((title) => {
    document.title = `${title || site.room} · Sandlot`;
  });
  onlyLooking.subscribe((looking) => root.classList.toggle("watching", looking));
  turnedAway.subscribe((away) => root.classList.toggle("turned-away", away));
  ui.inPast.subscribe((inPast) => root.classList.toggle("in-past", inPast));
  show(<App game={game} loadLater={loadLater} />);
  const [checkpoint, ticks = 0] = site.moment?.split(".").map(Number) ?? [];
  if (!checkpoint) return;
  const stop = room.status.subscribe((status) => {
    if (status !== "connected") return;
    stop();
    void attempt(() => timeline.open({ checkpoint, ticks: ticks || 0 }));
  });
}

async function showPageWithoutWorld(loadLater: LoadLater): Promise<void> {
  const [{ Admin, GalleryPage }] = await Promise.all([loadLater(), recoverIdentity()]);
  listenForLinks();
  const forHost = /\/admin\/?$/.test(location.pathname);
  document.title = `${forHost ? "Rooms" : "Gallery"} · Sandlot`;
  show(forHost ? <Admin /> : <GalleryPage />);
}

function fail(error: unknown): void {
  const tooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  const why = tooOld
    ? "Sandlot needs a browser with WebAssembly SIMD, such as a current Chrome, Firefox or Safari."
    : `Sandlot could not start: ${reasonOf(error)}. Try reloading.`;
  show(
    <p class="fatal" role="alert">
      {why}
    </p>,
  );
}

export function start(loadLater: LoadLater): void {
  (site.room === "" ? showPageWithoutWorld : showWorld)(loadLater).catch(fail);
}
