// The messages that show for a few seconds: the page's own, and lines of chat.

import type { JSX } from "preact";
import { cssColour } from "../base/profile";
import { ui } from "../state/state";

export function Toasts(): JSX.Element {
  const toast = ui.toast.value;
  // With the chat open, the line is there already.
  const heard = ui.peopleOpen.value ? null : ui.overheard.value;
  return (
    <div role="alert">
      {toast && (
        <p class="notice toast">
          <bdi>{toast.text}</bdi>
        </p>
      )}
      {heard?.from && (
        <p class="notice toast overheard">
          <bdi class="who" style={{ "--colour": cssColour(heard.from.colour) }}>
            {heard.from.name}
          </bdi>
          <bdi>{heard.text}</bdi>
        </p>
      )}
    </div>
  );
}
