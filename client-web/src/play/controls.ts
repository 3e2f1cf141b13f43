// What the player is holding down, on a keyboard, a gamepad or the screen.

import type { Point, Wielding } from "generated/types";
import type { Way } from "../core/characters";
import { isTyping } from "../input/keys";
import { isDriving } from "../tools/driving";

export type Control = Way | Wielding | "again";

/** By the place of each key, so that any layout has the same cluster. */
const keys: Record<string, Control> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "up",
  KeyQ: "dig",
  KeyE: "suck",
  KeyF: "squirt",
  KeyR: "again",
};
/** By their numbers in the standard layout. */
const padButtons: Record<number, Control> = {
  0: "up",
  1: "squirt",
  2: "dig",
  3: "suck",
  6: "suck",
  7: "squirt",
  9: "again",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};

/** The ways of a stick, whose axes run from -1 to 1. A jump takes a firm push. */
export function waysOf({ x, y }: Point): Way[] {
  const pushed: Record<Way, boolean> = {
    left: x < -0.3,
    right: x > 0.3,
    up: y < -0.65,
    down: y > 0.55,
  };
  return (Object.keys(pushed) as Way[]).filter((way) => pushed[way]);
}

export class Controls {
  /** Where a gamepad's second stick points, if it does. */
  aim: Point | null = null;
  /** What each key, finger or gamepad holds. */
  private readonly sources = new Map<string, Control[]>();

  /** `onChange` is told of each control that goes down or up. `takes` says which keys are not shortcuts just now. */
  constructor(
    private readonly onChange: (control: Control, isDown: boolean) => void,
    takes: (control: Control) => boolean,
  ) {
    const onKeyDown = (event: KeyboardEvent): void => {
      const control = keys[event.code];
      const isForButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
      if (!control || !takes(control) || isTyping(event) || isForButton) return;
      const isForMotor = isDriving() && /^Arrow(Left|Right)$/.test(event.code);
      if (isForMotor || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.set(event.code, [control]);
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    addEventListener("keyup", ({ code }) => this.set(code, []));
    addEventListener("blur", () => this.letGo());
  }

  holds(control: Control): boolean {
    return [...this.sources.values()].some((held) => held.includes(control));
  }

  set(source: string, controls: Control[]): void {
    const involved = new Set([...controls, ...(this.sources.get(source) ?? [])]);
    const before = [...involved].map((control) => [control, this.holds(control)] as const);
    if (controls.length > 0) this.sources.set(source, controls);
    else this.sources.delete(source);
    for (const [control, held] of before) {
      if (this.holds(control) !== held) this.onChange(control, !held);
    }
  }

  letGo(): void {
    for (const source of [...this.sources.keys()]) this.set(source, []);
  }

  /** A gamepad has no events for its buttons. Returns whether there is one. */
  pollGamepad(): boolean {
    // A page on plain http may have no gamepads at all.
    const pad = navigator.getGamepads?.().find((each) => each !== null);
    const [x = 0, y = 0, aimX = 0, aimY = 0] = pad?.axes ?? [];
    const pressed = pad?.buttons.flatMap(
      ({ pressed }, number) => (pressed && padButtons[number]) || [],
    );
    this.set("gamepad", [...waysOf({ x, y }), ...(pressed ?? [])]);
    this.aim = Math.hypot(aimX, aimY) > 0.3 ? { x: aimX, y: aimY } : null;
    return pad !== undefined;
  }
}
