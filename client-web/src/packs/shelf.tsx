// Packs that an owner switches on with one press: those that come with Sandlot, and those of works.

import type { ShippedPack, Work } from "generated/answers";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { labelOf } from "../base/text";
import { materialNamed } from "../core/materials";
import { rulesHave } from "../core/rules";
import { ConfirmButton } from "../kit/fields";
import { Problem, Sheet, showPanel, useApi } from "../kit/sheet";
import { api, reasonOf } from "../net/api";
import { room, toast } from "../state/state";
import { fetchSaved, savePack } from "./draft";
import { without } from "./rows";
import { merge, pairOf, readPack, rewrite } from "./text";

const namesIn = (text: string): string[] => Object.keys(readPack(text)?.material ?? {});

/** A table as text that does not depend on the order of its keys. */
const inOrder = (table: unknown): string =>
  JSON.stringify(table, (_, value) =>
    value?.constructor === Object ? Object.entries(value).sort() : value,
  );

/** A line of the joined text would mean nothing to the owner, who has not seen that. */
const whyNot = (error: unknown): string => reasonOf(error).replace(/^line \d+: /, "");

/** The owner may have removed a few of its materials since. */
function isOn(text: string): boolean {
  const names = namesIn(text);
  return 2 * names.filter((name) => materialNamed(name)).length > names.length;
}

async function switchOn(other: string): Promise<void> {
  const saved = await fetchSaved();
  const merged = merge(saved.text, other);
  if (merged === null) throw new Error("it cannot be joined to this room’s own materials");
  await savePack(merged, saved, "");
}

/** The cells of its materials go too. One that the owner has made or changed stays. */
async function switchOff(other: string): Promise<void> {
  const saved = await fetchSaved();
  const [ours, theirs] = [readPack(saved.text), readPack(other)];
  if (ours === null || theirs === null) return;
  const pairs = new Set(theirs.reaction.map(pairOf));
  const isTheirs = (name: string): boolean =>
    inOrder(ours.material[name]) === inOrder(theirs.material[name]);
  const going = namesIn(other).filter((name) => materialNamed(name)?.own && isTheirs(name));
  const left = going.reduce((pack, name) => without(pack, name, false), {
    ...ours,
    reaction: ours.reaction.filter((row) => !pairs.has(pairOf(row))),
  });
  const isEmpty = Object.keys(left.material).length + left.reaction.length === 0;
  await savePack(
    isEmpty ? "" : rewrite(saved.text, left),
    saved,
    going.map((name) => `${name}:empty`).join(),
  );
}

export function PackShelf(): JSX.Element {
  const { value: packs = [], error } = useApi<ShippedPack[]>("packs");
  const [failure, setFailure] = useState<string>();
  const run = (change: Promise<void>): unknown =>
    change.then(
      () => setFailure(undefined),
      (reason) => setFailure(whyNot(reason)),
    );
  return (
    <Sheet title="More materials" note="for everyone" class="narrow">
      {packs.map(({ name, about, text }) => (
        <section key={name} aria-label={labelOf(name)}>
          <h3>{labelOf(name)}</h3>
          <p>{about}</p>
          {isOn(text) ? (
            <ConfirmButton
              label="Switch off"
              ask="And lose their cells?"
              run={() => run(switchOff(text))}
            />
          ) : (
            <button type="button" class="primary" onClick={() => run(switchOn(text))}>
              Switch on
            </button>
          )}
        </section>
      ))}
      <p class="quiet">
        They go on the last shelf of the palette. Works in the gallery may have more.
      </p>
      <button type="button" class="plain" onClick={() => showPanel("pack")}>
        Invent a material
      </button>
      <Problem text={failure ?? error} />
    </Sheet>
  );
}

/** Under a work in the gallery, for the owner of the room that the gallery is open in. */
export function WorkPackButton({ work }: { work: Work }): JSX.Element | null {
  if (!work.has_pack || room.permissions.value.role !== "owner" || !rulesHave("packs")) return null;
  const use = async (): Promise<void> => {
    try {
      const text = await (await api(`works/${work.id}/pack`)).text();
      await switchOn(text);
      showPanel(null);
      toast(
        namesIn(text).length > 0
          ? "Its materials are on the last shelf."
          : "Its reactions are added.",
      );
    } catch (error) {
      toast(`Its materials were not added: ${whyNot(error)}.`);
    }
  };
  return (
    <button type="button" class="plain" onClick={use}>
      Use its materials
    </button>
  );
}
