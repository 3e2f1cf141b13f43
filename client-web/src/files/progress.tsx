// The GIF or the video that is being made, with a button that ends it.

import type { JSX } from "preact";
import { IconButton } from "../kit/icon-button";
import { CircleStop } from "../kit/icons";
import { ui } from "../state/state";
import type { Screen } from "../view/screen";
import { gifInHand, toggleRecording } from "./export";

export function Exports({ screen }: { screen: Screen }): JSX.Element {
  const gif = gifInHand.value;
  return (
    <div>
      {gif && (
        <p class="notice asks">
          <span role="status">{gif.stage}</span>
          <progress aria-label="Progress of the GIF" {...(gif.share > 0 && { value: gif.share })} />
          <button type="button" class="plain" aria-label="Cancel the GIF" onClick={gif.cancel}>
            Cancel
          </button>
        </p>
      )}
      {ui.recording.value && (
        <p class="notice asks recording">
          <IconButton
            icon={CircleStop}
            label="Stop recording"
            worded
            onClick={() => toggleRecording(screen)}
          />
        </p>
      )}
    </div>
  );
}
