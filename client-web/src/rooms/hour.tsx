// The sheet in which a room is made day, dusk or night.

import { Hour } from "generated/types";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import type { Editor } from "../core/editor";
import { Sheet } from "../kit/sheet";
import { climateWith, room } from "../state/state";

export function HourSheet({ editor }: { editor: Editor }): JSX.Element {
  const byVote = room.permissions.value.controls === "by_vote";
  return (
    <Sheet title="Day and night" note={byVote ? "by a vote" : "for everyone"} class="narrow">
      <div class="choices">
        {(["day", "dusk", "night"] as const).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={room.hour.value === Hour[name]}
            onClick={() => editor.setClimate(climateWith({ hour: Hour[name] }))}
          >
            {labelOf(name)}
          </button>
        ))}
      </div>
    </Sheet>
  );
}
