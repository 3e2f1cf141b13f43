// Beginning a class from a room, and joining one as a pupil.

import type { Enrolment, Work } from "generated/answers";
import { maxNameBytes } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { profile } from "../base/profile";
import { site } from "../base/site";
import { fitText } from "../base/text";
import { useDenials } from "../history/denials";
import { Problem, Sheet } from "../kit/sheet";
import { apiJson, reasonOf, thisRoom } from "../net/api";
import { WorkForm } from "./form";

export function Teach(): JSX.Element {
  const denied = useDenials();
  const begin = async (words: object): Promise<void> => {
    const { id } = await apiJson<Work>(`${thisRoom}/class`, "POST", words);
    location.assign(site.url(`w/${id}`));
    // The page stays for a while, and a second press must begin no second class.
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  };
  return (
    <Sheet title="Teach a class" class="narrow high">
      <p class="quiet">
        Each pupil who opens the class link gets their own copy of this world as it is now, with the
        materials, tools and areas that its settings allow. You own the copies, and see them all on
        one wall.
      </p>
      {denied?.class ? (
        <p>Sorry, {denied.class}.</p>
      ) : (
        <WorkForm action="Make the class link" submit={begin} />
      )}
    </Sheet>
  );
}

export function JoinClass({ work }: { work: Work }): JSX.Element {
  const [problem, setProblem] = useState("");
  const join = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const name = fitText(String(new FormData(event.currentTarget).get("name")), maxNameBytes);
    apiJson<Enrolment>(`classes/${work.id}/join`, "POST", { name }).then(
      ({ room }) => {
        profile.value = { ...profile.value, name };
        location.replace(site.url(`r/${room}`));
      },
      (error) => setProblem(reasonOf(error)),
    );
  };
  return (
    <form onSubmit={join}>
      <div class="row">
        <input
          name="name"
          aria-label="Your name"
          placeholder="Your name"
          dir="auto"
          maxLength={32}
          required
        />
        <button type="submit" class="primary">
          Start
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
