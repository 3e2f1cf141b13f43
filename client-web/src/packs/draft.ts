// The room's pack as it is saved, and the unsaved draft of it, which follows what others save.

import { useEffect, useState } from "preact/hooks";
import { draftOf } from "../base/drafts";
import { labelOf } from "../base/text";
import { materials } from "../core/materials";
import { api, reasonOf, thisRoom } from "../net/api";
import { rebase } from "./rebase";

export const packPath = `${thisRoom}/pack`;

interface Saved {
  text: string;
  revision: string;
}

export interface PackDraft {
  /** The draft, or else what is saved. Null until that has come. */
  text: string | null;
  unsaved: boolean;
  edit(text: string): void;
  discard(): void;
  /** `replace` says, of the text that will be saved, what the cells of its missing materials become. */
  save(replace: (text: string) => string): Promise<void>;
}

export async function fetchSaved(): Promise<Saved> {
  const response = await api(packPath);
  return { text: await response.text(), revision: response.headers.get("Sandlot-Revision") ?? "" };
}

/** Fails if anything has been saved since `over`. `replace` is such as "slime:honey,goo:empty". */
export async function savePack(text: string, over: Saved, replace: string): Promise<void> {
  const query = new URLSearchParams({ replace, revision: over.revision });
  await api(`${packPath}?${query}`, "PUT", new Blob([text]));
}

/** `warn` is told of a clash that came up by itself, when nothing was being saved. */
export function usePackDraft(
  fail: (reason: string) => void,
  warn: (clash: string) => void,
): PackDraft {
  const draft = draftOf("pack");
  /** The saved text that the draft was made from. */
  const base = draftOf("pack.base");
  const [saved, setSaved] = useState<string | null>(null);

  /** Returns what the owner should look at before saving, or "". */
  const catchUp = ({ text }: Saved): string => {
    setSaved(text);
    if (draft.value === null || base.value === text) return "";
    const merged = rebase(base.value ?? "", draft.value, text);
    if (merged === null)
      throw new Error(
        "the pack has been saved elsewhere, and this must be TOML to be joined to it",
      );
    [draft.value, base.value] = [merged.text, text];
    const names = merged.clashes.map((name) => labelOf(name).toLowerCase()).join(" and ");
    return names && `${names} has been changed elsewhere too; saving keeps your values`;
  };
  useEffect(() => {
    let current = true;
    fetchSaved()
      .then((latest) => current && catchUp(latest))
      .then((clash) => clash && warn(clash))
      .catch((error) => fail(reasonOf(error)));
    return () => {
      current = false;
    };
  }, [materials.value]);

  const discard = (): void => {
    draft.value = base.value = null;
  };
  return {
    text: saved === null ? null : (draft.value ?? saved),
    unsaved: saved !== null && draft.value !== null && draft.value !== saved,
    edit(text) {
      if (draft.value === null) base.value = saved;
      draft.value = text;
    },
    discard,
    async save(replace) {
      const latest = await fetchSaved();
      const clash = catchUp(latest);
      if (clash) throw new Error(clash);
      const text = draft.value ?? latest.text;
      await savePack(text, latest, replace(text));
      // What has been typed meanwhile is still to be saved.
      if (draft.value === text) discard();
      else base.value = text;
    },
  };
}
