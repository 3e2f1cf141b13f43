// What has been typed in this room and tab, and not yet sent. It outlasts its field, and a reload.

import { type Signal, signal } from "@preact/signals";
import { site } from "./site";
import { forget, recall, remember } from "./storage";

const version = 1;
const drafts = new Map<string, Signal<string | null>>();

/** The draft of this name, which is null while there is none. */
export function draftOf(name: string): Signal<string | null> {
  const key = `draft.${version}.${site.room}.${name}`;
  let draft = drafts.get(key);
  if (draft === undefined) {
    draft = signal(recall(key, "sessionStorage"));
    draft.subscribe((text) =>
      text === null ? forget(key, "sessionStorage") : remember(key, text, "sessionStorage"),
    );
    drafts.set(key, draft);
  }
  return draft;
}

/** The props that make a field show a draft, or `otherwise` until something is typed. */
export function drafted(
  draft: Signal<string | null>,
  otherwise = "",
): { value: string; onInput(event: { currentTarget: { value: string } }): void } {
  return {
    value: draft.value ?? otherwise,
    onInput({ currentTarget }) {
      draft.value = currentTarget.value;
    },
  };
}
