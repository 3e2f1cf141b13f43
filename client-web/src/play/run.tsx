// What is over the world in a run: the clock, the goals, the ink, and then the result.

import {
  type CourseInfo,
  type Goal,
  maxRunTicks,
  type RunInfo,
  ticksPerSecond,
} from "generated/types";
import { Hammer, RotateCcw, Trophy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { site } from "../base/site";
import { labelOf, nameOf } from "../base/text";
import { IconButton } from "../kit/icon-button";
import { showPanel } from "../kit/sheet";
import { api, attempt, thisRoom } from "../net/api";
import { brush, onlyLooking, room, ui } from "../state/state";
import type { Player } from "./player";
import { NextCourse, Standing, timeText, useCourseWork } from "./times";

const inkRadius = 1;

export function wordsFor({ kind, material, amount }: Goal): string {
  const name = labelOf(material).toLowerCase();
  if (kind === "reach") return "Reach the flag";
  return kind === "fill"
    ? `Bring ${amount} cells of ${name}`
    : `Keep the ${name} for ${amount / ticksPerSecond} s`;
}

/** The run has no use for the palette or the rail, and its brush is its first ink. */
function useToolsOfRun(firstInk?: string): void {
  useEffect(() => {
    const before = [brush.materialName.peek(), brush.radius.peek()] as const;
    const app = document.getElementById("app");
    app?.classList.add("in-run");
    brush.tool.value = firstInk ? "brush" : "pan";
    if (firstInk) [brush.materialName.value, brush.radius.value] = [firstInk, inkRadius];
    return () => {
      app?.classList.remove("in-run");
      brush.tool.value = "brush";
      [brush.materialName.value, brush.radius.value] = before;
    };
  }, [firstInk]);
}

function whyLost({ goals }: CourseInfo, { ticks, percents }: RunInfo): string {
  const lost = goals.find(({ kind }, i) => kind === "keep" && (percents[i] ?? 0) < 90);
  if (ticks >= maxRunTicks) return "The time is up.";
  return lost
    ? `Too much of the ${labelOf(lost.material).toLowerCase()} was lost.`
    : "Nobody was left in the run.";
}

function Result({ info, run, player, work }: Props & { work?: string }): JSX.Element {
  const players = room.players.value;
  const mayPublish = !work && run.finishers.length === 1 && room.permissions.value.role === "owner";
  return (
    <div class="notice result" role="status">
      <h2>{run.finishers.length > 0 ? "Finished!" : "Not this time"}</h2>
      <ol>
        {run.finishers.map(({ player: id, ticks }) => (
          <li key={id}>
            <bdi>{nameOf(players.find((each) => each.id === id)?.profile ?? { name: "" })}</bdi>{" "}
            <b>{timeText(ticks)}</b>
          </li>
        ))}
      </ol>
      {run.finishers.length === 0 && <p>{whyLost(info, run)}</p>}
      {work && run.finishers.length === 1 && <Standing work={work} ticks={run.ticks} />}
      {!onlyLooking.value && (
        <div class="chips">
          <button type="button" class="primary" onClick={() => player.course.restart()}>
            Try again
          </button>
          {mayPublish && (
            <button type="button" onClick={() => showPanel("share")}>
              Publish
            </button>
          )}
          {work && (
            <IconButton
              icon={Trophy}
              label="Best times"
              worded
              onClick={() => showPanel("times")}
            />
          )}
          {work && <NextCourse after={work} />}
        </div>
      )}
    </div>
  );
}

interface Props {
  player: Player;
  info: CourseInfo;
  run: RunInfo;
}

export function RunPanel({ player, info, run }: Props): JSX.Element {
  const found = useCourseWork();
  // One who has changed a course is making another.
  const work = ui.makingCourse.value ? undefined : found;
  const isPlaying = !site.watching && !onlyLooking.value;
  const me = room.players.value.find((each) => each.me)?.id;
  const ticks = run.finishers.find(({ player: id }) => id === me)?.ticks ?? run.ticks;
  const build = async (): Promise<void> => {
    await api(`${thisRoom}/run`, "DELETE");
    ui.makingCourse.value = true;
  };
  useToolsOfRun(info.inks[0]?.material);
  return (
    <div class="run">
      <div class="notice">
        <b role="timer">{timeText(run.phase === "countdown" ? 0 : ticks)}</b>
        <ul>
          {info.goals.map((goal, i) => (
            <li key={i}>
              {wordsFor(goal)}{" "}
              {goal.kind === "reach" ? run.percents[i] === 100 && "✓" : `· ${run.percents[i]}%`}
            </li>
          ))}
        </ul>
        {isPlaying &&
          info.inks.map(({ material }, i) => (
            <button
              key={material}
              type="button"
              aria-pressed={brush.materialName.value === material}
              onClick={() => {
                brush.materialName.value = material;
              }}
            >
              {labelOf(material)} {run.ink_left[i]}
            </button>
          ))}
        {isPlaying && run.phase === "ready" && info.start.length === 0 && (
          <button type="button" onClick={() => player.course.open()}>
            Go
          </button>
        )}
        {isPlaying && (
          <IconButton
            icon={RotateCcw}
            label="Start again"
            shortcut="r"
            onClick={() => player.again()}
          />
        )}
        {work && <IconButton icon={Trophy} label="Times" onClick={() => showPanel("times")} />}
        {isPlaying && room.permissions.value.role === "owner" && (
          <IconButton
            icon={Hammer}
            label="Stop, and change the course"
            onClick={() => attempt(build)}
          />
        )}
      </div>
      {run.phase === "ready" && isPlaying && (
        <p>The clock starts when you {info.start.length > 0 ? "move" : "draw"}.</p>
      )}
      {run.phase === "countdown" && (
        <p class="countdown" role="status">
          {Math.ceil(run.ticks / ticksPerSecond)}
        </p>
      )}
      {run.phase === "over" && <Result info={info} run={run} player={player} work={work} />}
    </div>
  );
}
