// Beginning a class from a room, as it is now or at the moment that History shows.

import type { Work } from "generated/answers";
import type { JSX } from "preact";
import { site } from "../base/site";
import { useDenials } from "../history/denials";
import type { Timeline } from "../history/timeline";
import { Sheet } from "../kit/sheet";
import { apiJson, thisRoom } from "../net/api";
import { ui } from "../state/state";
import { WorkForm } from "./form";

export function Teach({ timeline }: { timeline: Timeline }): JSX.Element {
  const denied = useDenials();
  const inPast = ui.inPast.value;
  const begin = async (words: object): Promise<void> => {
    const moment = inPast ? timeline.moment() : {};
    const { id } = await apiJson<Work>(`${thisRoom}/class`, "POST", { ...words, ...moment });
    location.assign(site.url(`w/${id}`));
    // The page stays for a while, and a second press must begin no second class.
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  };
  return (
    <Sheet title="Teach a class" class="narrow high">
      <p class="quiet">
        Each pupil who opens the class link gets a paused copy of this world{" "}
        {inPast ? "at the moment that History shows" : "as it is now"}, with the materials, tools
        and areas that its settings allow. You own the copies, and see them all on one wall.
        {!inPast && " To give them an earlier moment, go to it in History first."}
      </p>
      {denied?.class ? (
        <p>Sorry, {denied.class}.</p>
      ) : (
        <WorkForm action="Make the class link" submit={begin} />
      )}
    </Sheet>
  );
}
