import { render } from "preact";
import { Core } from "./core/core";
import { Game } from "./game";
import { listenToKeys } from "./input/keys";
import { listenToPointers } from "./input/pointer";
import { loadProfile } from "./profile";
import { installScripting } from "./scripting";
import { site } from "./site";
import { App } from "./ui/app";
import "./style/base.css";
import "./style/bars.css";
import "./style/world.css";

const root = document.getElementById("app") as HTMLElement;
let game: Game | null = null;
installScripting(() => game);

async function start(): Promise<void> {
  const profile = loadProfile();
  game = new Game(await Core.load(site.assetUrl("core.wasm"), profile));
  window.sandlot.select("sand");
  listenToPointers(game);
  listenToKeys(game);
  render(<App game={game} profile={profile} />, root);
}

start().catch((error: unknown) => {
  const tooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  const why = tooOld
    ? "Sandlot needs a browser with WebAssembly SIMD, such as a current Chrome, Firefox or Safari."
    : `Sandlot could not start: ${error instanceof Error ? error.message : error}. Try reloading.`;
  render(<p class="fatal">{why}</p>, root);
});
