// The kinds of screen for which parts of the page move. The style sheets have the same queries.

import { type ReadonlySignal, signal } from "@preact/signals";

function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const uprightPhone = matching("(max-width: 640px) and (orientation: portrait)");
export const sidewaysPhone = matching("(max-height: 500px) and (orientation: landscape)");
export const smallScreen = matching("(max-width: 1100px), (max-height: 700px)");
