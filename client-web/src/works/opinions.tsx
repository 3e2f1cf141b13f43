// Liking a work, and reporting one to the host.

import type { Work } from "generated/answers";
import { maxDescriptionBytes } from "generated/types";
import { Heart } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fitText } from "../base/text";
import { takeFocus } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { Problem } from "../kit/sheet";
import { api, apiJson, attempt, reasonOf } from "../net/api";

export function LikeButton({ work }: { work: Work }): JSX.Element {
  const [{ likes, liked }, setAnswer] = useState(work);
  const flip = async (): Promise<void> =>
    setAnswer(await apiJson<Work>(`works/${work.id}/like`, liked ? "DELETE" : "PUT"));
  return (
    <IconButton
      icon={Heart}
      label={`Like ${work.title}`}
      class="like"
      pressed={liked}
      onClick={() => attempt(flip)}
    >
      {likes > 0 && likes}
    </IconButton>
  );
}

export function ReportForm({ work }: { work: Work }): JSX.Element | null {
  const [state, setState] = useState<"closed" | "open" | "sent">("closed");
  const [problem, setProblem] = useState("");
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const reason = fitText(
      String(new FormData(event.currentTarget).get("reason")),
      maxDescriptionBytes,
    );
    api(`works/${work.id}/report`, "POST", { reason }).then(
      () => setState("sent"),
      (error) => setProblem(reasonOf(error)),
    );
  };
  if (state === "sent") return <p role="status">The host will see your report.</p>;
  return state === "closed" ? (
    <button type="button" class="plain" onClick={() => setState("open")}>
      Report it to the host
    </button>
  ) : (
    <form onSubmit={onSubmit}>
      <div class="row">
        <input
          ref={takeFocus}
          name="reason"
          dir="auto"
          required
          aria-label="What is wrong with it"
          placeholder="What is wrong with it?"
        />
        <button type="submit" class="primary">
          Report
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
