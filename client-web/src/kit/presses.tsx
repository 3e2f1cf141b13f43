// Stops the second press of a double click from acting on whatever the first has put under it.
//
// A press often changes what lies under the pointer: a sheet opens or closes, a button becomes its
// own confirmation, a row goes. So for as long as a double click takes, a small shield covers the
// spot and takes the second press. It does so for any button that has gone from the spot, and for
// all buttons and links within `.once`; others, such as Undo, are meant to be pressed in a run.
// Lists keep their rows in place besides.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

const doublePressMs = 500;

const shield = signal<{ x: number; y: number } | null>(null);
let lastPress = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY };
let timer = 0;

function lowerShield(): void {
  shield.value = null;
}

/** Covers the spot of the last press, if there has just been one. Returns whether there has. */
export function raiseShield(): boolean {
  const leftMs = lastPress.at + doublePressMs - performance.now();
  if (leftMs <= 0) return false;
  shield.value = lastPress;
  clearTimeout(timer);
  timer = setTimeout(lowerShield, leftMs);
  return true;
}

/** Covers the spot of a press that has acted before it has become a click. */
export function shieldPress({ clientX, clientY }: MouseEvent): void {
  lastPress = { x: clientX, y: clientY, at: performance.now() };
  raiseShield();
}

function shieldIfItGoes(button: Element, { clientX, clientY }: MouseEvent): void {
  const press = lastPress;
  const watcher = new MutationObserver(() => {
    if (press !== lastPress || button.contains(document.elementFromPoint(clientX, clientY))) return;
    watcher.disconnect();
    raiseShield();
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  setTimeout(() => watcher.disconnect(), doublePressMs);
}

export function guardPresses(): void {
  const onClick = (event: MouseEvent): void => {
    const { target, detail, clientX, clientY } = event;
    // A click with no count was made with the keyboard.
    if (detail === 0 || !(target instanceof Element)) return;
    lastPress = { x: clientX, y: clientY, at: performance.now() };
    const button = target.closest("button");
    if (target.closest(".shield, :is(.once, .once *):is(button, a)")) raiseShield();
    else if (button) shieldIfItGoes(button, event);
  };
  addEventListener("click", onClick, { capture: true });
  const onKey = (event: KeyboardEvent): void => {
    // Enter presses a button again and again while it is held.
    if (event.repeat && event.key === "Enter" && (event.target as Element).closest?.(".once"))
      event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
}

/** It must be inside an open sheet, since nothing outside one can be pressed. */
export function Shield(): JSX.Element | null {
  const at = shield.value;
  return (
    at && (
      <div
        class="shield"
        aria-hidden="true"
        style={{ left: at.x, top: at.y }}
        onMouseDown={(event) => event.preventDefault()}
      />
    )
  );
}

interface ListProps<T> {
  class: string;
  items: T[];
  /** How many rows to show. */
  most?: number;
  keyOf: (item: T) => string | number;
  children: (item: T) => ComponentChildren;
}

/**
 * A list whose rows stay where they first appeared. New ones go at the end, and one that has gone
 * keeps its place, faded, for as long as the pointer is over the list.
 */
export function SteadyList<T>({
  items,
  most,
  keyOf,
  children,
  ...rest
}: ListProps<T>): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  const rows = useRef(new Map<string | number, T>()).current;
  const [, redraw] = useState({});
  const present = new Set(items.map(keyOf));
  if (!list.current?.matches(":hover") && shield.peek() === null) {
    for (const key of rows.keys()) if (!present.has(key)) rows.delete(key);
  }
  for (const item of items) rows.set(keyOf(item), item);
  return (
    <ul ref={list} onPointerLeave={() => redraw({})} {...rest}>
      {[...rows].slice(0, most).map(([key, item]) => (
        <li key={key} inert={!present.has(key)} aria-hidden={!present.has(key) || undefined}>
          {children(item)}
        </li>
      ))}
    </ul>
  );
}
