// Joining a class as a pupil. Several may share a browser, and one may come back in another, so a
// pupil is known by their name, and is always asked before they are put in a copy that has work.

import type { Enrolment, Work } from "generated/answers";
import { maxNameBytes } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { fitText } from "../base/text";
import { Problem } from "../kit/sheet";
import { apiJson, reasonOf, statusOf } from "../net/api";

const conflict = 409;

function enter({ pupil, room }: Enrolment): void {
  profile.value = { ...profile.value, name: pupil };
  location.replace(site.url(`r/${room}`));
}

export function JoinClass({ work }: { work: Work }): JSX.Element {
  const [typed, setTyped] = useState("");
  const [taken, setTaken] = useState(false);
  const [problem, setProblem] = useState("");
  const name = fitText(typed, maxNameBytes);
  const join = (returning: boolean): void => {
    setProblem("");
    apiJson<Enrolment>(`classes/${work.id}/join`, "POST", { name, returning }).then(
      enter,
      (error) => {
        if (!returning && statusOf(error) === conflict) setTaken(true);
        else setProblem(reasonOf(error));
      },
    );
  };
  const { your_copy: room, your_name: last } = work;
  return (
    <form
      class="joining once"
      onSubmit={(event) => {
        event.preventDefault();
        join(false);
      }}
    >
      {room && last && !taken && (
        <button type="button" class="plain" onClick={() => enter({ pupil: last, room })}>
          <span>
            Go on as <bdi>{last}</bdi>
          </span>
        </button>
      )}
      <div class="row">
        <input
          aria-label="Your name"
          placeholder={last ? "Or type your name" : "Your name"}
          dir="auto"
          autocomplete="off"
          maxLength={32}
          required
          value={typed}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setTaken(false);
            setProblem("");
          }}
        />
        <button type="submit" class="primary" disabled={taken}>
          Start
        </button>
      </div>
      {taken && (
        <div class="row" role="alert">
          <p>
            <bdi>{name}</bdi> has a copy already. If that is not you, add to your name.
          </p>
          <button type="button" class="primary" onClick={() => join(true)}>
            It is mine
          </button>
        </div>
      )}
      <Problem text={problem} />
    </form>
  );
}
