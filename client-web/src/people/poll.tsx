// A vote that is under way.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Presence } from "../core/presence";
import { room } from "../state/state";
import { requestOf } from "./ballot";

function TimeLeft({ endsAt }: { endsAt: number }): JSX.Element {
  const [leftMs] = useState(() => Math.round(endsAt - performance.now()));
  return <i style={{ "--left": `${leftMs}ms` }} />;
}

export function PollCard({ presence }: { presence: Presence }): JSX.Element {
  const poll = room.poll.value;
  const vote = (yes: boolean): void => presence.vote(poll?.id ?? 0, yes);
  return (
    <div role="status">
      {poll && (
        <div class="notice asks poll">
          <p>
            <bdi>{poll.proposer.name || "A guest"}</bdi> asks to {requestOf(poll.motion, poll)}.
          </p>
          {poll.may_vote ? (
            <>
              <button type="button" onClick={() => vote(false)}>
                No
              </button>
              <button type="button" class="primary" onClick={() => vote(true)}>
                Yes
              </button>
            </>
          ) : (
            <small>
              So far {poll.yes} for, {poll.no} against
            </small>
          )}
          <TimeLeft key={poll.id} endsAt={poll.endsAt} />
        </div>
      )}
    </div>
  );
}
