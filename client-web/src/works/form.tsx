// The title and few words with which a moment is published, or made into a class.

import { maxDescriptionBytes, maxNameBytes, maxTitleBytes } from "generated/types";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { drafted, draftOf } from "../base/drafts";
import { profile } from "../base/profile";
import { fitText } from "../base/text";
import { Problem } from "../kit/sheet";
import { reasonOf } from "../net/api";
import { room } from "../state/state";

interface Props {
  action: string;
  submit(words: { title: string; description: string; author: string }): Promise<unknown>;
  children?: ComponentChildren;
}

export function WorkForm({ action, submit, children }: Props): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const title = draftOf("title");
  const author = draftOf("author");
  const description = draftOf("description");
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string, maxBytes: number): string =>
      fitText(String(form.get(name)), maxBytes);
    setBusy(true);
    submit({
      title: field("title", maxTitleBytes),
      description: field("description", maxDescriptionBytes),
      author: field("author", maxNameBytes),
    })
      .then(() => {
        title.value = author.value = description.value = null;
      })
      .catch((error) => setProblem(reasonOf(error)))
      .finally(() => setBusy(false));
  };
  return (
    <form onSubmit={onSubmit}>
      <div class="row">
        <label class="field">
          Title
          <input
            name="title"
            dir="auto"
            required
            maxLength={50}
            {...drafted(title, room.title.peek())}
          />
        </label>
        <label class="field">
          By
          <input
            name="author"
            dir="auto"
            maxLength={32}
            {...drafted(author, profile.peek().name)}
          />
        </label>
      </div>
      <label class="field">
        A few words
        <input name="description" dir="auto" maxLength={300} {...drafted(description)} />
      </label>
      {children}
      <button type="submit" class="primary" disabled={busy}>
        {action}
      </button>
      <Problem text={problem} />
    </form>
  );
}
