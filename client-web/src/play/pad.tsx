// The player's controls on screen: a stick and buttons for thumbs, or a line that names the keys.

import type { CourseInfo, Wielding } from "generated/types";
import { ArrowBigUp, Droplets, type LucideIcon, Pipette, RotateCcw, Shovel } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { room, ui } from "../state/state";
import { type Control, type Controls, waysOf } from "./controls";

/** How far a thumb must go for the stick to be right over, in pixels. */
const throwPixels = 36;

type PointerOn = JSX.TargetedPointerEvent<HTMLElement>;

function Stick({ controls }: { controls: Controls }): JSX.Element {
  const tilt = (stick: HTMLElement, x: number, y: number): void => {
    const over = Math.max(Math.hypot(x, y), 1);
    stick.style.setProperty("--tilt", `${(x / over) * 24}px ${(y / over) * 24}px`);
    controls.set("stick", waysOf({ x: x / over, y: y / over }));
  };
  const follow = ({ currentTarget: stick, clientX, clientY, pointerId, type }: PointerOn): void => {
    if (type === "pointerdown") stick.setPointerCapture(pointerId);
    if (!stick.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = stick.getBoundingClientRect();
    tilt(
      stick,
      (clientX - left - width / 2) / throwPixels,
      (clientY - top - height / 2) / throwPixels,
    );
  };
  return (
    <div
      class="stick"
      role="application"
      aria-label="Stick"
      onPointerDown={follow}
      onPointerMove={follow}
      onLostPointerCapture={({ currentTarget }) => tilt(currentTarget, 0, 0)}
    />
  );
}

interface Props {
  controls: Controls;
  info: CourseInfo | null;
}

export function Pad({ controls, info }: Props): JSX.Element {
  const byTouch = ui.byTouch.value;
  const inRun = room.inRun.value;
  // A finger that is on a button when that goes would hold it for ever.
  useEffect(() => () => controls.letGo(), [controls, byTouch]);
  const allows = (use: Wielding): boolean =>
    !inRun || (use === "dig" ? info?.digging : info?.carrying) === true;
  const buttons: [Control, LucideIcon, label: string, key: string, shown: boolean][] = [
    ["dig", Shovel, "Dig", "Q", allows("dig")],
    ["suck", Pipette, "Suck up", "E", allows("suck")],
    ["squirt", Droplets, "Squirt", "F", allows("squirt")],
    ["again", RotateCcw, "Go back", "R", !inRun],
    ["up", ArrowBigUp, "Jump", "↑", true],
  ];
  const shown = buttons.filter(([, , , , isShown]) => isShown);
  if (!byTouch) {
    return (
      <p class="keys">
        <span>
          <kbd>← →</kbd> Run
        </span>
        {shown.reverse().map(([, , label, key]) => (
          <span key={key}>
            <kbd>{key}</kbd> {label}
          </span>
        ))}
      </p>
    );
  }
  return (
    <>
      <Stick controls={controls} />
      <div class="thumb">
        {shown.map(([control, Icon, label]) => (
          <button
            key={control}
            type="button"
            class={control}
            aria-label={label}
            onPointerDown={(event) => {
              event.currentTarget.setPointerCapture(event.pointerId);
              controls.set(label, [control]);
            }}
            onLostPointerCapture={() => controls.set(label, [])}
            onContextMenu={(event) => event.preventDefault()}
          >
            <Icon size={control === "up" ? 30 : 20} aria-hidden="true" />
          </button>
        ))}
      </div>
    </>
  );
}
