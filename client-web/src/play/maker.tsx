// The panel in which an owner marks a course, says what its players may use, and tries it.

import type { Course } from "generated/answers";
import {
  type CourseInfo,
  type Goal,
  maxCheckpoints,
  maxGoals,
  maxInks,
  type Point,
  ticksPerSecond,
} from "generated/types";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { labelOf } from "../base/text";
import { isAiry } from "../core/materials";
import type { World } from "../core/world";
import { Checkbox } from "../kit/fields";
import { IconButton } from "../kit/icon-button";
import { api, attempt, thisRoom } from "../net/api";
import { brush, onMark, toast, ui } from "../state/state";
import { boxBetween } from "../tools/tool";
import { wordsFor } from "./run";

const marks = {
  start: "Start",
  checkpoint: "Checkpoint",
  reach: "Flag",
  fill: "Area to fill",
  keep: "Area to keep",
};
type Mark = keyof typeof marks;
const flagSize = { halfWidth: 5, height: 16 };
const usual = { ink: 300, keptSeconds: 15 };
/** A mark that is pressed in the air drops to ground that is within so many cells. */
const longestDrop = 24;

function send({ start, checkpoints, goals, inks, jet, digging, carrying }: CourseInfo): void {
  const plan: Omit<Course, "run"> = {
    ...{ start: start[0] ?? null, checkpoints, inks, jet, digging, carrying },
    goals: goals.map(({ area, ...rest }) => ({ ...area, ...rest })),
  };
  void attempt(() => api(`${thisRoom}/course`, "PUT", plan));
}

function onGround(world: World, { x, y }: Point): Point {
  for (let drop = 0; drop < longestDrop; drop++) {
    if (!isAiry(world.materialAt({ x, y: y + drop + 1 }))) return { x, y: y + drop };
  }
  return { x, y };
}

/** An area is for the material that is on the brush. */
function withMark(info: CourseInfo, mark: Mark, world: World, from: Point, to: Point): CourseInfo {
  const at = onGround(world, to);
  if (mark === "start") return { ...info, start: [at] };
  if (mark === "checkpoint")
    return { ...info, checkpoints: [...info.checkpoints, at].slice(-maxCheckpoints) };
  const flag = {
    x: Math.max(at.x - flagSize.halfWidth, 0),
    y: Math.max(at.y - flagSize.height + 1, 0),
  };
  const area =
    mark === "reach"
      ? boxBetween(flag, { x: at.x + flagSize.halfWidth - 1, y: at.y })
      : boxBetween(from, to);
  const half = Math.ceil(((area.right - area.left) * (area.bottom - area.top)) / 2);
  const goal: Goal = {
    kind: mark,
    area,
    material: mark === "reach" ? "" : brush.materialName.value,
    amount: { reach: 0, fill: half, keep: usual.keptSeconds * ticksPerSecond }[mark],
  };
  return { ...info, goals: [...info.goals, goal] };
}

interface RowProps {
  words: string;
  amount?: { label: string; value: number; set(value: number): void };
  remove(): void;
}

function Row({ words, amount, remove }: RowProps): JSX.Element {
  return (
    <li class="row">
      <span class="quiet">{words}</span>
      {amount && (
        <input
          type="number"
          min={1}
          aria-label={amount.label}
          value={amount.value}
          onChange={({ currentTarget }) => amount.set(Math.round(currentTarget.valueAsNumber) || 1)}
        />
      )}
      <IconButton icon={X} label={`Remove: ${words}`} onClick={remove} />
    </li>
  );
}

function Rows({ info }: { info: CourseInfo }): JSX.Element {
  const { start, checkpoints, goals, inks } = info;
  const change = (changes: Partial<CourseInfo>): void => send({ ...info, ...changes });
  const without = <T,>(items: T[], item: T): T[] => items.filter((other) => other !== item);
  const altered = <T,>(items: T[], item: T, changes: Partial<T>): T[] =>
    items.map((other) => (other === item ? { ...item, ...changes } : other));
  return (
    <ul>
      {start.length > 0 && <Row words="A start" remove={() => change({ start: [] })} />}
      {checkpoints.length > 0 && (
        <Row
          words={`Checkpoints: ${checkpoints.length}`}
          remove={() => change({ checkpoints: checkpoints.slice(0, -1) })}
        />
      )}
      {goals.map((goal, i) => {
        const [label, unit] = goal.kind === "keep" ? ["Seconds", ticksPerSecond] : ["Cells", 1];
        const set = (value: number): void =>
          change({ goals: altered(goals, goal, { amount: value * unit }) });
        const amount =
          goal.kind === "reach" ? undefined : { label, value: goal.amount / unit, set };
        return (
          <Row
            key={i}
            words={wordsFor(goal)}
            amount={amount}
            remove={() => change({ goals: without(goals, goal) })}
          />
        );
      })}
      {inks.map((ink) => {
        const set = (cells: number): void => change({ inks: altered(inks, ink, { cells }) });
        const amount = { label: `Cells of ${ink.material}`, value: ink.cells, set };
        return (
          <Row
            key={ink.material}
            words={`${labelOf(ink.material)} to draw with`}
            amount={amount}
            remove={() => change({ inks: without(inks, ink) })}
          />
        );
      })}
    </ul>
  );
}

export function CourseMaker({ info, world }: { info: CourseInfo; world: World }): JSX.Element {
  const [mark, setMark] = useState<Mark>("start");
  const material = brush.materialName.value;
  onMark.value = (from, to) => {
    if (!world.materialAt(from) || !world.materialAt(to)) toast("A mark must be in the world.");
    else if (mark !== "start" && mark !== "checkpoint" && info.goals.length === maxGoals)
      toast(`A course has at most ${maxGoals} goals.`);
    else send(withMark(info, mark, world, from, to));
  };
  useEffect(
    () => () => {
      onMark.value = null;
      if (brush.tool.peek() === "mark") brush.tool.value = "brush";
    },
    [],
  );
  const mayAddInk =
    info.inks.length < maxInks && !info.inks.some((ink) => ink.material === material);
  return (
    <section class="notice maker" aria-label="Make a course">
      <div class="row">
        <h2>Make a course</h2>
        <button
          type="button"
          class="primary"
          onClick={() => attempt(() => api(`${thisRoom}/run`, "POST"))}
        >
          Try it
        </button>
        <IconButton
          icon={X}
          label="Close"
          onClick={() => {
            ui.makingCourse.value = false;
          }}
        />
      </div>
      <div class="chips">
        {(Object.keys(marks) as Mark[]).map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={brush.tool.value === "mark" && mark === each}
            onClick={() => {
              setMark(each);
              brush.tool.value = "mark";
            }}
          >
            {marks[each]}
          </button>
        ))}
        <button
          type="button"
          disabled={!mayAddInk}
          onClick={() => send({ ...info, inks: [...info.inks, { material, cells: usual.ink }] })}
        >
          Add ink
        </button>
      </div>
      <p class="quiet">
        An area or an ink is of the material that you have chosen: {labelOf(material).toLowerCase()}
        .
      </p>
      <Rows info={info} />
      {info.start.length > 0 && (
        <div class="chips">
          {(["jet", "digging", "carrying"] as const).map((use) => (
            <Checkbox
              key={use}
              label={labelOf(use)}
              on={info[use]}
              set={(on) => send({ ...info, [use]: on })}
            />
          ))}
        </div>
      )}
    </section>
  );
}
