// A vote that is under way.

import type { JSX } from "preact";
import type { Game } from "../game";
import { type Poll, room } from "../state";

const motions: Record<Poll["motion"], string> = {
  clear: "clear the world",
  pause: "pause",
  play: "play on",
  "single-step": "take a single step",
  load: "open another world",
  restore: "go back to an earlier moment",
};

export function PollCard({ game }: { game: Game }): JSX.Element {
  const poll = room.poll.value;
  const vote = (yes: boolean): void => game.act((wasm) => wasm.vote(poll?.id ?? 0, yes));
  return (
    <div role="status">
      {poll && (
        <div class="notice asks poll">
          <p>
            <bdi>{poll.proposer || "A guest"}</bdi> asks to {motions[poll.motion]}.
          </p>
          {poll.mayVote ? (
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
              {poll.yes}% for, {poll.no}% against
            </small>
          )}
          <i key={poll.leftMs} style={{ "--left": `${poll.leftMs}ms` }} />
        </div>
      )}
    </div>
  );
}
