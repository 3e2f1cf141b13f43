// A pupil's copy: starting it again, mending its name, and handing the computer on.

import { maxNameBytes } from "generated/types";
import { RotateCcw, UserPlus, UsersRound } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { site } from "../base/site";
import { fitText } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { Problem, Sheet, showPanel } from "../kit/sheet";
import { reasonOf } from "../net/api";
import { onlyLooking, room } from "../state/state";
import { renameCopy, startAgain } from "./copy";

function Rename({ pupil }: { pupil: string }): JSX.Element {
  const [typed, setTyped] = useState(pupil);
  const [problem, setProblem] = useState("");
  const rename = (event: Event): void => {
    event.preventDefault();
    renameCopy(fitText(typed, maxNameBytes)).then(
      () => showPanel(null),
      (error) => setProblem(reasonOf(error)),
    );
  };
  return (
    <form onSubmit={rename}>
      <div class="row last">
        <label class="field">
          Name on the teacher’s wall
          <input
            dir="auto"
            maxLength={32}
            required
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="plain" disabled={typed === pupil}>
          Rename
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}

export function CopySheet(): JSX.Element | null {
  const copy = room.copy.value;
  const { role, controls } = room.permissions.value;
  if (copy === null) return null;
  return (
    <Sheet title="This copy" class="narrow high">
      <div class="row">
        <p class="quiet">Go back to the teacher’s world. What is here stays in History.</p>
        <IconButton
          icon={RotateCcw}
          label="Start again"
          class="primary"
          worded
          disabled={onlyLooking.value || controls === "no"}
          onClick={() => {
            showPanel(null);
            void startAgain();
          }}
        />
      </div>
      {(copy.yours || role === "owner") && <Rename pupil={copy.pupil} />}
      <div class="chips">
        {copy.class !== null && role !== "owner" && (
          <IconButton
            icon={UsersRound}
            label="Next pupil"
            worded
            onClick={() => location.replace(site.url(`w/${copy.class}`))}
          />
        )}
        <IconButton icon={UserPlus} label="Invite" worded onClick={() => showPanel("invite")} />
      </div>
    </Sheet>
  );
}
