import { ClipboardPaste, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { startPasting } from "../clipboard";
import { loadStamps, pickUpStamp, removeStamp } from "../files/stamps";
import type { Game } from "../game";
import { brush } from "../state";
import { IconButton } from "./icon-button";
import { Sheet, showPanel } from "./sheet";

export function Stamps({ game }: { game: Game }): JSX.Element {
  const [stamps, setStamps] = useState(loadStamps);
  return (
    <Sheet title="Your stamps" class="narrow">
      {stamps.length === 0 && (
        <p>Select part of the world and press Keep. It stays here, for any room.</p>
      )}
      <ul class="stamps">
        {stamps.map((stamp, i) => (
          <li key={stamp.snapshot}>
            <button
              type="button"
              class="card"
              onClick={() => {
                showPanel(null);
                void pickUpStamp(game, stamp);
              }}
            >
              <img src={stamp.picture} alt={`Stamp ${i + 1}`} />
            </button>
            <IconButton
              icon={Trash2}
              label={`Remove stamp ${i + 1}`}
              onClick={() => {
                removeStamp(stamp);
                setStamps(loadStamps());
              }}
            />
          </li>
        ))}
      </ul>
      {brush.clip.value && (
        <IconButton
          icon={ClipboardPaste}
          label="Paste what you last copied"
          worded
          onClick={() => {
            showPanel(null);
            startPasting();
          }}
        />
      )}
    </Sheet>
  );
}
