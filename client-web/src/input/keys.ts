// Keyboard shortcuts, by the character typed, and the wheel.

import { nudgeRadius, singleStep, togglePause } from "../actions";
import { eraserId } from "../core/materials";
import type { Game } from "../game";
import { brush, showStats } from "../state";

const wheelPixelsPerNotch = 50;

export function listenToKeys(game: Game): void {
  const shortcuts: Record<string, () => void> = {
    " ": () => togglePause(game),
    ".": () => singleStep(game),
    "[": () => nudgeRadius(game, -1),
    "]": () => nudgeRadius(game, 1),
    e: () => {
      brush.material.value = eraserId;
    },
    i: () => {
      showStats.value = !showStats.value;
    },
  };
  // Space belongs to a button that was reached by keyboard, but not to one that was clicked.
  addEventListener("click", (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) {
      document.activeElement.blur();
    }
  });
  addEventListener("keydown", (event) => {
    const shortcut = shortcuts[event.key.toLowerCase()];
    const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey);
    const isButtons = event.key === " " && event.target instanceof HTMLButtonElement;
    if (shortcut === undefined || isBrowsers || isButtons) return;
    event.preventDefault();
    shortcut();
  });

  let wheeled = 0;
  game.frame.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return;
      wheeled += event.deltaY;
      if (Math.abs(wheeled) < wheelPixelsPerNotch) return;
      nudgeRadius(game, -Math.sign(wheeled));
      wheeled = 0;
    },
    { passive: true },
  );
}
