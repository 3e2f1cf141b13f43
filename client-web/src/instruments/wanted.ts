// Whether this room's readings are to be recorded. It is all of the instruments that the page's
// first load has.

import { computed } from "@preact/signals";
import { site } from "../base/site";
import { recall } from "../base/storage";
import { room, ui } from "../state/state";

export const notebookPrefix = "readings.";
const hasNotebook = recall(notebookPrefix + site.room) !== null;

/** Any sign counts, since a lesson may have only words, and be about what is counted. */
export const readingsWanted = computed(
  () =>
    room.status.value === "connected" &&
    !site.watching &&
    (hasNotebook || room.hasSigns.value || room.copy.value !== null || ui.instrumentsOpen.value),
);
