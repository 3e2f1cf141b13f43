// Keyboard shortcuts. They go by the character typed, so they are right on any layout.

import type { Clip } from "../core/clip";
import type { Editor } from "../core/editor";
import type { Timeline } from "../history/timeline";
import { brush, toggle, ui } from "../state/state";
import { chooseTool, nudgeRadius } from "../tools/choosing";
import { copySelection, cutSelection, eraseSelection, transformClip } from "../tools/clipboard";
import type { ToolController } from "../tools/controller";
import { drive, isDriving } from "../tools/driving";
import { railTools } from "../tools/list";
import type { Camera } from "../view/camera";
import { nextView, toggleHistory, togglePause } from "./actions";

/** What the shortcuts act on. */
interface Targets {
  editor: Editor;
  clip: Clip;
  camera: Camera;
  timeline: Timeline;
  tools: ToolController;
}

interface Shortcut {
  keys: string[];
  does: string;
  run(targets: Targets): void;
}

const panPixels = 80;
const focus = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

export const shortcuts: Shortcut[] = [
  { keys: ["Ctrl+z", "z"], does: "Undo", run: ({ editor }) => editor.undo() },
  { keys: ["Ctrl+y", "Ctrl+Shift+z"], does: "Redo", run: ({ editor }) => editor.redo() },
  { keys: ["p"], does: "History", run: ({ timeline }) => toggleHistory(timeline) },
  { keys: ["[", "a"], does: "Smaller brush", run: () => nudgeRadius(-1) },
  { keys: ["]", "d"], does: "Larger brush", run: () => nudgeRadius(1) },
  { keys: ["q"], does: "Round or square brush", run: () => toggle(brush.square) },
  { keys: ["/"], does: "Find a material or tool", run: () => focus(".search input") },
  { keys: ["Space"], does: "Pause or play", run: ({ editor }) => togglePause(editor) },
  { keys: [".", "n"], does: "Single step", run: ({ editor }) => editor.singleStep() },
  { keys: ["+", "="], does: "Zoom in", run: ({ camera }) => camera.zoom(1.4) },
  { keys: ["-"], does: "Zoom out", run: ({ camera }) => camera.zoom(1 / 1.4) },
  { keys: ["0", "w"], does: "The whole world", run: ({ camera }) => camera.zoom(0) },
  { keys: ["v"], does: "Next view", run: nextView },
  { keys: ["Ctrl+c"], does: "Copy the selection", run: ({ clip }) => copySelection(clip) },
  { keys: ["Ctrl+x"], does: "Cut it", run: ({ clip }) => cutSelection(clip) },
  { keys: ["Delete", "Backspace"], does: "Erase it", run: ({ clip }) => eraseSelection(clip) },
  {
    keys: ["t"],
    does: "Turn what is being pasted",
    run: ({ clip }) => transformClip(clip, "turn"),
  },
  { keys: ["y"], does: "Flip it", run: ({ clip }) => transformClip(clip, "flip") },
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
    run({ tools }) {
      tools.cancel();
      chooseTool("brush");
    },
  },
];

/** The keys that still work while the timeline is open, since they do nothing to the room. */
const keysInThePast = /^([-+=0wvpui?]|Arrow.*|Enter|F1)$/;

const pans: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export function isTyping({ target }: Event): boolean {
  // While a sheet is open every key is its own, even if nothing in it has the focus.
  return (
    document.querySelector("dialog[open]") !== null ||
    (target instanceof Element && target.closest("input:not([type=range]), select") !== null)
  );
}

function nameOf(event: KeyboardEvent): string {
  let key =
    event.key === " " ? "Space" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // On a layout with no Latin letters, a key counts as the letter that QWERTY has in its place.
  if (/^[^\p{Script=Latin}\P{L}]$/u.test(key)) key = event.code.replace("Key", "").toLowerCase();
  if (key === "z" && event.shiftKey) key = "Shift+z";
  // AltGr, which many layouts need for brackets, comes as Ctrl and Alt.
  return event.metaKey || (event.ctrlKey && !event.altKey) ? `Ctrl+${key}` : key;
}

export function listenToKeys(targets: Targets): void {
  const { camera, timeline } = targets;
  // Space belongs to a button that was reached by keyboard, but not to one that was clicked.
  addEventListener("click", (event) => {
    const { activeElement } = document;
    if (event.detail > 0 && activeElement instanceof HTMLButtonElement && !isTyping(event))
      activeElement.blur();
  });
  const { context } = targets.tools;
  let drivingKey = "";
  addEventListener("keyup", ({ key }) => key === drivingKey && drive(context, 0));
  addEventListener("blur", () => drive(context, 0));
  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    const key = nameOf(event);
    if (isDriving() && !ui.inPast.value && /^Arrow(Left|Right)$/.test(key)) {
      drivingKey = key;
      drive(context, key === "ArrowLeft" ? -1 : 1);
      event.preventDefault();
      return;
    }
    const isOn = (controls: string): boolean =>
      event.target instanceof Element && event.target.matches(controls);
    if (isOn("button, a") && /^(Space|Enter|Arrow)/.test(key)) return;
    if (isOn("input") && key.startsWith("Arrow")) return;
    if (ui.inPast.value && !keysInThePast.test(key)) {
      if (key === "Escape") timeline.close();
      if (key === "Space") timeline.togglePlay();
      return;
    }
    const tool = railTools.find((listed) => listed.key === key)?.name;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    const [x, y] = pans[key] ?? [0, 0];
    if (tool) chooseTool(tool);
    else if (shortcut) shortcut.run(targets);
    else if (x || y) camera.drag({ x: 0, y: 0 }, { x: x * panPixels, y: y * panPixels });
    else return;
    // The browser's own copy goes ahead, which takes any old picture off the system's clipboard.
    if (!/^Ctrl\+[cx]$/.test(key)) event.preventDefault();
  });
}
