// Keyboard shortcuts. They go by the character typed, so they are right on any layout.

import {
  chooseTool,
  nextView,
  nudgeRadius,
  redo,
  singleStep,
  toggle,
  toggleHistory,
  togglePause,
  undo,
} from "../actions";
import { copySelection, cutSelection, eraseSelection, transformClip } from "../clipboard";
import type { Game } from "../game";
import { brush, type ToolName, ui } from "../state";
import type { Hand } from "./tools";

export const toolKeys: Partial<Record<ToolName, string>> = {
  brush: "b",
  erase: "e",
  line: "l",
  rectangle: "r",
  ellipse: "o",
  fill: "f",
  replace: "x",
  heat: "h",
  cool: "c",
  pick: "k",
  select: "s",
  ping: "g",
  pan: "m",
};

interface Shortcut {
  keys: string[];
  does: string;
  run(game: Game, hand: Hand): void;
}

const panPixels = 80;
const focus = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

export const shortcuts: Shortcut[] = [
  { keys: ["Ctrl+z", "z"], does: "Undo", run: undo },
  { keys: ["Ctrl+y", "Ctrl+Shift+z"], does: "Redo", run: redo },
  { keys: ["p"], does: "History", run: toggleHistory },
  { keys: ["[", "a"], does: "Smaller brush", run: (game) => nudgeRadius(game, -1) },
  { keys: ["]", "d"], does: "Larger brush", run: (game) => nudgeRadius(game, 1) },
  { keys: ["q"], does: "Round or square brush", run: () => toggle(brush.square) },
  { keys: ["/"], does: "Find a material", run: () => focus(".search input") },
  { keys: ["Space"], does: "Pause or play", run: togglePause },
  { keys: [".", "n"], does: "Single step", run: singleStep },
  { keys: ["+", "="], does: "Zoom in", run: (game) => game.camera.zoom(1.4) },
  { keys: ["-"], does: "Zoom out", run: (game) => game.camera.zoom(1 / 1.4) },
  { keys: ["0", "w"], does: "The whole world", run: (game) => game.camera.zoom(0) },
  { keys: ["v"], does: "Next view", run: nextView },
  { keys: ["Ctrl+c"], does: "Copy the selection", run: copySelection },
  { keys: ["Ctrl+x"], does: "Cut it", run: cutSelection },
  { keys: ["Delete", "Backspace"], does: "Erase it", run: eraseSelection },
  { keys: ["t"], does: "Turn what is being pasted", run: (game) => transformClip(game, "turn") },
  { keys: ["y"], does: "Flip it", run: (game) => transformClip(game, "flip") },
  {
    keys: ["Enter"],
    does: "Chat",
    run() {
      ui.peopleOpen.value = true;
      setTimeout(() => focus(".say input"));
    },
  },
  { keys: ["u"], does: "Mute", run: () => toggle(ui.muted) },
  { keys: ["i"], does: "Stats", run: () => toggle(ui.stats) },
  {
    keys: ["?", "F1"],
    does: "This sheet",
    run() {
      ui.panel.value = "help";
    },
  },
  {
    keys: ["Escape"],
    does: "Back to the brush",
    run(_, hand) {
      hand.cancel();
      chooseTool("brush");
    },
  },
];

/** Those that do nothing to the room. */
const keysInThePast = /^([-+=0wvpui?]|Arrow.*|Enter|F1)$/;

const pans: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element && target.closest("input:not([type=range]), select, dialog") !== null
  );
}

function nameOf(event: KeyboardEvent): string {
  let key =
    event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // A layout with no Latin letters has them where QWERTY does.
  if (/^[^\p{Script=Latin}\P{L}]$/u.test(key)) key = event.code.replace("Key", "").toLowerCase();
  if (key === "z" && event.shiftKey) key = "Shift+z";
  // AltGr, which many layouts need for brackets, comes as Ctrl and Alt.
  return event.metaKey || (event.ctrlKey && !event.altKey) ? `Ctrl+${key}` : key;
}

export function listenToKeys(game: Game, hand: Hand): void {
  // Space belongs to a button that was reached by keyboard, but not to one that was clicked.
  addEventListener("click", (event) => {
    const { activeElement } = document;
    if (event.detail > 0 && activeElement instanceof HTMLButtonElement && !isTyping(event))
      activeElement.blur();
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    const key = nameOf(event);
    const onControl = event.target instanceof Element && event.target.matches("button, a, input");
    if (onControl && /^(Space|Enter|Arrow)/.test(key)) return;
    if (ui.inPast.value && !keysInThePast.test(key)) {
      if (key === "Escape") game.timeline.close();
      if (key === "Space") game.timeline.togglePlay();
      return;
    }
    const tool = (Object.keys(toolKeys) as ToolName[]).find((name) => toolKeys[name] === key);
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    const [x, y] = pans[key] ?? [0, 0];
    if (tool) chooseTool(tool);
    else if (shortcut) shortcut.run(game, hand);
    else if (x || y) game.camera.drag({ x: 0, y: 0 }, { x: x * panPixels, y: y * panPixels });
    else return;
    // The browser's own copy goes ahead, which takes any old picture off the system's clipboard.
    if (!/^Ctrl\+[cx]$/.test(key)) event.preventDefault();
  });
}
