// A vote that is under way.

import type { Motion } from "generated/types";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Presence } from "../core/presence";
import { room } from "../state/state";

const motions: Record<Motion, string> = {
  clear: "clear the world",
  pause: "pause",
  play: "play on",
  single_step: "take a single step",
  load: "open another world",
  restore: "go back to an earlier moment",
  move_rules: "move this room to the newest physics",
  change_climate: "change the wind, the gravity or the speed",
};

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
            <bdi>{poll.proposer.name || "A guest"}</bdi> asks to {motions[poll.motion]}.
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
              So far {poll.yes_percent}% for, {poll.no_percent}% against
            </small>
          )}
          <TimeLeft key={poll.id} endsAt={poll.endsAt} />
        </div>
      )}
    </div>
  );
}
