// The timeline's controls, which take the palette's place while the player looks at the past.

import type { NewCheckpoint } from "generated/answers";
import { maxTitleBytes } from "generated/types";
import {
  BookmarkMinus,
  BookmarkPlus,
  Download,
  GitFork,
  Pause,
  Play,
  RotateCcw,
  Share2,
  X,
} from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { site } from "../base/site";
import { fitText, timeOf } from "../base/text";
import { saveFromRoom } from "../files/export";
import { takeFocus } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { showPanel } from "../kit/sheet";
import { api, apiJson, attempt, makeAndEnter, thisRoom } from "../net/api";
import { room } from "../state/state";
import { restore, titleOf } from "./checkpoints";
import { useDenials } from "./denials";
import type { Timeline } from "./timeline";

function NameCheckpoint({ timeline, done }: { timeline: Timeline; done: () => void }): JSX.Element {
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const label = fitText(String(new FormData(event.currentTarget).get("label")), maxTitleBytes);
    void attempt(async () => {
      const { id } = await apiJson<NewCheckpoint>(`${thisRoom}/history`, "POST", { label });
      await timeline.refresh();
      timeline.goTo(
        timeline.stops.value.find((stop) => stop.id === id)?.from ?? timeline.end.value,
      );
      done();
    });
  };
  return (
    <form class="actions" onSubmit={submit}>
      <input
        name="label"
        aria-label="A name for the room as it is now"
        placeholder="Name the room as it is now"
        dir="auto"
        maxLength={50}
        required
        ref={takeFocus}
      />
      <button type="submit" class="primary">
        Keep
      </button>
      <IconButton icon={X} label="Cancel" onClick={done} />
    </form>
  );
}

/** Says which room and moment a fork is of. The name of a private room is a secret, and is left out. */
function forkTitle(seconds: number): string {
  const source =
    room.title.value.replace(/ \(fork of [^)]*\)$/, "") || (room.listed.value ? site.room : "Room");
  const when = new Date(seconds * 1000).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    second: "2-digit",
  });
  return fitText(`${fitText(source, maxTitleBytes / 2)} (fork of ${when})`, maxTitleBytes);
}

function MomentActions({ timeline }: { timeline: Timeline }): JSX.Element {
  const [naming, setNaming] = useState(false);
  const denied = useDenials();
  const { role, may_draw, may_chat, controls } = room.permissions.value;
  const stop = timeline.stop.value;
  // These act on the moment at the slider, so they wait until that is the one on screen.
  const unsettled = !timeline.arrived.value || timeline.playing.value;
  if (naming) return <NameCheckpoint timeline={timeline} done={() => setNaming(false)} />;
  const restoreThis = async (): Promise<void> => {
    await restore(timeline.moment());
    timeline.close();
  };
  const fork = (): Promise<void> =>
    makeAndEnter(`${thisRoom}/fork`, {
      ...timeline.moment(),
      title: forkTitle(timeline.time.value),
    });
  const unname = async (): Promise<void> => {
    await api(`${thisRoom}/history/${stop?.id}`, "DELETE");
    await timeline.refresh();
  };
  return (
    <div class="actions">
      {role === "owner" && stop?.occasion === "named" && (
        <IconButton icon={BookmarkMinus} label="Forget this name" onClick={() => attempt(unname)} />
      )}
      {may_draw && may_chat && (
        <IconButton icon={BookmarkPlus} label="Name a checkpoint" onClick={() => setNaming(true)} />
      )}
      <IconButton
        icon={Download}
        label="Download a replay"
        onClick={() => saveFromRoom("replay")}
      />
      <IconButton
        icon={Share2}
        label="Share this moment"
        disabled={unsettled}
        onClick={() => showPanel("share")}
      />
      {!denied?.fork && (
        <IconButton
          icon={GitFork}
          label="Fork"
          worded
          disabled={unsettled}
          onClick={() => attempt(fork)}
        />
      )}
      {controls !== "no" && (
        <IconButton
          icon={RotateCcw}
          label="Restore"
          class="primary"
          worded
          disabled={unsettled}
          onClick={() => attempt(restoreThis)}
        />
      )}
    </div>
  );
}

export function TimelineBar({ timeline }: { timeline: Timeline }): JSX.Element {
  const end = timeline.end.value;
  const stop = timeline.stop.value;
  const playing = timeline.playing.value;
  const notable = timeline.stops.value.filter((s) => titleOf(s) !== "");
  const time = timeOf(timeline.time.value || (stop?.at ?? 0));
  const onNotable = stop && titleOf(stop) !== "" && timeline.moment().ticks === 0;
  return (
    <section
      class="timeline once"
      aria-label="History"
      aria-busy={!timeline.arrived.value && !playing}
    >
      <div class="line">
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? "Stop the time-lapse" : "Play a time-lapse"}
          onClick={() => timeline.togglePlay()}
        />
        <div class="track">
          {notable.map(({ id, from, occasion }) => (
            <i key={id} class={occasion} style={{ "--at": from / end }} />
          ))}
          <input
            type="range"
            aria-label="Moment"
            aria-valuetext={time}
            min={0}
            max={end}
            value={timeline.position.value}
            onInput={(event) => timeline.goTo(event.currentTarget.valueAsNumber)}
          />
        </div>
        <IconButton icon={X} label="Back to now" shortcut="Esc" onClick={() => timeline.close()} />
      </div>
      <select
        aria-label="Go to"
        value={onNotable ? stop.from : ""}
        onChange={(event) => timeline.goTo(Number(event.currentTarget.value))}
      >
        <option value="" hidden>
          {time}
        </option>
        {[...notable].reverse().map((s) => (
          <option key={s.id} value={s.from}>
            {titleOf(s)} · {timeOf(s.at)}
          </option>
        ))}
      </select>
      <MomentActions timeline={timeline} />
    </section>
  );
}
