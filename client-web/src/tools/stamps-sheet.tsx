import { ClipboardPaste, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Clip } from "../core/clip";
import { ConfirmButton } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { SteadyList } from "../kit/presses";
import { Sheet, showPanel } from "../kit/sheet";
import { brush } from "../state/state";
import { startPasting } from "./clipboard";
import { loadStamps, pickUpStamp, removeStamp } from "./stamps";

export function Stamps({ clip }: { clip: Clip }): JSX.Element {
  const [stamps, setStamps] = useState(loadStamps);
  const numbered = stamps.map((stamp, i) => ({ stamp, number: i + 1 }));
  return (
    <Sheet title="Your stamps" class="narrow">
      {stamps.length === 0 && (
        <p>Select part of the world and press Keep. It stays here, for any room.</p>
      )}
      <SteadyList class="stamps" items={numbered} keyOf={({ stamp }) => stamp.snapshot}>
        {({ stamp, number }) => (
          <>
            <button
              type="button"
              class="card"
              onClick={() => {
                showPanel(null);
                void pickUpStamp(clip, stamp);
              }}
            >
              <img src={stamp.picture} alt={`Stamp ${number}`} />
            </button>
            <ConfirmButton
              label={`Remove stamp ${number}`}
              ask="Remove it?"
              run={() => {
                removeStamp(stamp);
                setStamps(loadStamps());
              }}
            >
              <Trash2 size={19} aria-hidden="true" />
            </ConfirmButton>
          </>
        )}
      </SteadyList>
      {brush.clipImage.value && (
        <IconButton
          icon={ClipboardPaste}
          label="Paste what you last copied"
          worded
          onClick={() => {
            showPanel(null);
            void startPasting();
          }}
        />
      )}
    </Sheet>
  );
}
