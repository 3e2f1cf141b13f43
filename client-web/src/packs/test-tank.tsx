// Pours the material that is being edited, beside whatever it is to be tried with.

import type { Point } from "generated/types";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Tank } from "../core/tank";

const tickMs = 1000 / 60;
/** What is poured by itself after each change: who, where, and in which ticks. */
const opening = [
  { partner: false, at: { x: 56, y: 14 }, from: 0, to: 70 },
  { partner: true, at: { x: 68, y: 14 }, from: 80, to: 140 },
];

interface Props {
  tank: Tank;
  /** A compiled pack. A new one starts the tank again. */
  pack: Uint8Array;
  material: string;
  partner: string;
}

export function TestTank({ tank, pack, material, partner }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointer = useRef<Point | null>(null);
  useEffect(() => {
    tank.open(pack);
    let tick = 0;
    const timer = setInterval(() => {
      for (const pour of opening) {
        if (tick >= pour.from && tick < pour.to)
          tank.pour(pour.partner ? partner : material, pour.at, 6);
      }
      if (pointer.current) tank.pour(partner, pointer.current, 4);
      tick++;
      const image = tank.step();
      if (image) canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
    }, tickMs);
    return () => {
      clearInterval(timer);
      tank.close();
    };
  }, [tank, pack, material, partner]);

  const follow = ({
    currentTarget,
    offsetX,
    offsetY,
    buttons,
  }: JSX.TargetedPointerEvent<HTMLCanvasElement>): void => {
    const scale = currentTarget.width / currentTarget.clientWidth;
    pointer.current = buttons === 0 ? null : { x: offsetX * scale, y: offsetY * scale };
  };
  return (
    <canvas
      ref={canvas}
      class="tank"
      role="img"
      aria-label="The test tank"
      width={128}
      height={72}
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={follow}
      onPointerLeave={() => {
        pointer.current = null;
      }}
    />
  );
}
