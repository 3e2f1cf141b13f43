import { render } from "preact";
import { keepToAllowedMaterials } from "./actions";
import { loadCore } from "./core/core";
import { listenForFiles } from "./files/import";
import { Game } from "./game";
import { listenToKeys } from "./input/keys";
import { listenToPointers } from "./input/pointer";
import { reasonOf } from "./net/api";
import { recoverIdentity } from "./net/backup";
import { listenForLinks } from "./net/links";
import { lookAfterOwnership } from "./net/ownership";
import { offerLatestRules } from "./rules";
import { installScripting } from "./scripting";
import { site } from "./site";
import { onlyLooking, room, turnedAway, ui } from "./state";
import { App } from "./ui/app";
import { guardPresses } from "./ui/presses";
import "./style/base.css";
import "./style/bars.css";
import "./style/world.css";
import "./style/panels.css";
import "./style/history.css";
import "./style/owner.css";
import "./style/materials.css";
import "./style/alerts.css";

const root = document.getElementById("app") as HTMLElement;
let game: Game | null = null;
installScripting(() => game);
guardPresses();

async function start(): Promise<void> {
  const [core] = await Promise.all([loadCore(site.assetUrl("core.wasm")), recoverIdentity()]);
  listenForLinks();
  game = new Game(core);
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
  room.title.subscribe((title) => {
    document.title = `${title || site.room} · Sandlot`;
  });
  root.replaceChildren();
  onlyLooking.subscribe((looking) => root.classList.toggle("watching", looking));
  turnedAway.subscribe((away) => root.classList.toggle("turned-away", away));
  ui.inPast.subscribe((inPast) => root.classList.toggle("in-past", inPast));
  render(<App game={game} />, root);
}

async function showAdmin(): Promise<void> {
  const { Admin } = await import("./ui/later");
  listenForLinks();
  document.title = "Rooms · Sandlot";
  root.replaceChildren();
  render(<Admin />, root);
}

function fail(error: unknown): void {
  const tooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  const why = tooOld
    ? "Sandlot needs a browser with WebAssembly SIMD, such as a current Chrome, Firefox or Safari."
    : `Sandlot could not start: ${reasonOf(error)}. Try reloading.`;
  root.replaceChildren();
  render(
    <p class="fatal" role="alert">
      {why}
    </p>,
    root,
  );
}

if (site.room === "") showAdmin().catch(fail);
else start().catch(fail);
