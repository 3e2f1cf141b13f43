// The sheet in which a sign is written, or an instrument chosen.

import { maxSignBytes, SignKind } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { drafted, draftOf } from "../base/drafts";
import { fitText, labelOf } from "../base/text";
import type { Editor } from "../core/editor";
import { Sheet, showPanel } from "../kit/sheet";
import { offer, room, toast, ui } from "../state/state";

export function SignSheet({ editor }: { editor: Editor }): JSX.Element | null {
  const sign = ui.signInHand.value;
  const [kind, setKind] = useState(sign?.kind ?? "text");
  if (sign === null) return null;
  // Nobody presses the very same cell twice, so all new signs share a draft.
  const draft = draftOf(sign.standing ? `sign.${sign.at.x}.${sign.at.y}` : "sign");
  const field = drafted(draft, sign.text);
  const finish = (): void => {
    draft.value = null;
    showPanel(null);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (editor.putSign({ at: sign.at, kind, text: fitText(field.value, maxSignBytes) })) finish();
    else if (!room.canDraw.value) toast("The sign must wait until the connection is back.");
  };
  const takeDown = (): void => {
    if (!editor.putSign({ at: sign.at, kind: "text", text: "" })) return;
    finish();
    offer("The sign is down.", "Put it back", () => editor.putSign(sign));
  };
  return (
    <Sheet title="Sign" class="narrow high">
      <form onSubmit={submit}>
        <input
          aria-label={kind === "text" ? "Words" : "Label"}
          placeholder={kind === "text" ? "Words" : "A label, if you like"}
          dir="auto"
          autofocus
          required={kind === "text"}
          maxLength={Math.max(130, sign.text.length)}
          {...field}
        />
        <div class="choices">
          {(Object.keys(SignKind) as SignKind[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={kind === name}
              onClick={() => setKind(name)}
            >
              {labelOf(name)}
            </button>
          ))}
        </div>
        <div class="row">
          <button type="submit" class="primary">
            Put it up
          </button>
          {sign.standing && (
            <button type="button" class="danger" onClick={takeDown}>
              Take it down
            </button>
          )}
        </div>
      </form>
    </Sheet>
  );
}
