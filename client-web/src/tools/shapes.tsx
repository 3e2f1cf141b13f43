// The tools that draw a shape when they are released: line, rectangle, ellipse and fill.

import type { Figure, Point } from "generated/types";
import type { JSX } from "preact";
import { labelOf } from "../base/text";
import type { Shape } from "../core/editor";
import { isEmpty } from "../core/materials";
import { rulesHave } from "../core/rules";
import { Toggle } from "../kit/icon-button";
import { Blend, Circle, PaintBucket, Unlink } from "../kit/icons";
import { brush, brushMaterial, room, toast } from "../state/state";
import { boxBetween, type Tool, type ToolContext, type ToolLook } from "./tool";

const shapeOf = (figure: Figure, from: Point, to: Point): Shape => ({
  figure,
  outline: brush.outline.value,
  from,
  to,
});

/** Where `to` would be for a square, a circle, or a line at a multiple of 45°. */
function squared(from: Point, to: Point, line: boolean): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const reach = Math.max(Math.abs(dx), Math.abs(dy));
  const along = (d: number): number => (line ? Math.round(d / (reach || 1)) : Math.sign(d)) * reach;
  return { x: from.x + along(dx), y: from.y + along(dy) };
}

/** Whether a shape of the chosen material could be set loose. */
const canBeLoose = (): boolean =>
  brushMaterial.value?.phase === "solid" &&
  brushMaterial.value.name !== "wall" &&
  rulesHave("pieces");

/** If the shape would paint nothing because of what it lies on, suggests the `remedy`. */
function warnIfBlocked({ editor, world }: ToolContext, shape: Shape, remedy: string): void {
  const [ours, there] = [brushMaterial.value, world.materialAt(shape.to)];
  const restricted = room.restrictions.value.areas.some(({ open }) => !open);
  if (restricted || !ours || !there || there === ours || isEmpty(there)) return;
  if (editor.spansOf(shape).length > 0) return;
  toast(
    `${labelOf(ours.name)} does not cover ${labelOf(there.name).toLowerCase()}. Try “${remedy}”.`,
  );
}

export function shapeTool(figure: Exclude<Figure, "fill">, look: ToolLook): Tool {
  const isLine = figure === "line";
  return {
    ...look,
    needs: null,
    usesMaterial: true,
    showsRing: isLine,
    draws: true,
    constrain: (from, to) => squared(from, to, isLine),
    press: (context, from) => ({
      release(to) {
        const shape = shapeOf(figure, from, to);
        warnIfBlocked(context, shape, "Replace");
        context.editor.drawShape(shape, canBeLoose() && brush.drawsLoose.value);
      },
    }),
    preview(_, { from, at }) {
      if (!from || !at) return {};
      const guide = isLine ? undefined : { box: boxBetween(from, at), round: figure === "ellipse" };
      return { shape: shapeOf(figure, from, at), guide };
    },
    Options: (): JSX.Element | null =>
      isLine && !canBeLoose() ? null : (
        <div class="options">
          {!isLine && <Toggle icon={Circle} label="Outline only" on={brush.outline} />}
          {canBeLoose() && <Toggle icon={Unlink} label="Loose" on={brush.drawsLoose} />}
        </div>
      ),
  };
}

export const fill: Tool = {
  label: "Fill",
  otherNames: "bucket, flood",
  icon: PaintBucket,
  key: "f",
  needs: null,
  usesMaterial: true,
  draws: true,
  constrain: (from, to) => squared(from, to, false),
  brush({ world }, at) {
    const there = brush.fillsOver.value && at && world.materialAt(at);
    return there && !isEmpty(there) ? { action: "replace" } : {};
  },
  press: (context, from) => ({
    release(to) {
      const shape = shapeOf("fill", from, to);
      warnIfBlocked(context, shape, "Over anything");
      context.editor.drawShape(shape);
    },
  }),
  preview: (_, { from, at }) => (at ? { shape: shapeOf("fill", from ?? at, at) } : {}),
  Options: () => (
    <div class="options">
      <Toggle icon={Blend} label="Over anything" on={brush.fillsOver} />
    </div>
  ),
};
