// Changing the room's world. Each command is sent to the room and predicted at once.

import type { EditorExports } from "generated/exports";
import {
  Action,
  Figure,
  type Hour,
  type Point,
  SignKind,
  type Span,
  SpanFields,
} from "generated/types";
import { Facade } from "./module";

export interface Brush {
  materialId: number;
  radius: number;
  action: Action;
  square: boolean;
}

export interface Shape {
  figure: Figure;
  outline: boolean;
  from: Point;
  to: Point;
}

export interface Sign {
  at: Point;
  kind: SignKind;
  text: string;
}

export interface Climate {
  wind: number;
  gravity: number;
  speed: number;
  /** A bit for each setting that is on, in the order of `switches` in rooms/climate.tsx. */
  switches: number;
  hour: (typeof Hour)[Hour];
}

function argumentsOf({
  figure,
  outline,
  from,
  to,
}: Shape): Parameters<EditorExports["shape_spans"]> {
  return [Figure[figure], outline, from.x, from.y, to.x, to.y];
}

export class Editor extends Facade<EditorExports> {
  /** Chooses the brush for the strokes, hovers and shapes that follow. */
  setBrush({ materialId, radius, action, square }: Brush): void {
    this.exports.set_brush(materialId, radius, Action[action], square);
  }

  /** Shows the other players where the brush is. It is sent with the session's next update. */
  hover(cell: Point | null): void {
    this.exports.hover(cell !== null, cell?.x ?? 0, cell?.y ?? 0);
  }

  /** Puts the brush down at a cell, or drags it there if it is down already. False if it may not. */
  strokeTo({ x, y }: Point): boolean {
    const drawn = this.exports.stroke_to(x, y) === 1;
    this.changed();
    return drawn;
  }

  stir(from: Point, to: Point): void {
    this.exports.stir_between(from.x, from.y, to.x, to.y);
    this.changed();
  }

  blow(from: Point, to: Point): void {
    this.exports.blow_between(from.x, from.y, to.x, to.y);
    this.changed();
  }

  /** Presses a button or a toggle. False if the player may not. */
  press({ x, y }: Point): boolean {
    const pressed = this.exports.press_at(x, y) === 1;
    this.changed();
    return pressed;
  }

  /** What is drawn from now on shows, but the room does not hear of it until endDraft(). */
  beginDraft(): void {
    this.exports.begin_draft();
  }

  endDraft(fate: "send" | "discard"): void {
    if (fate === "send") this.exports.send_draft();
    else this.exports.discard_draft();
    this.changed();
  }

  lift(): void {
    this.exports.lift();
    this.changed();
  }

  drawShape(shape: Shape, loose = false): void {
    this.exports.draw_shape(...argumentsOf(shape), loose);
    this.changed();
  }

  /** The cells that drawShape() would paint. The world must be ready. */
  spansOf(shape: Shape): Span[] {
    return this.wasm.packedList(this.exports.shape_spans(...argumentsOf(shape)), SpanFields);
  }

  undo(): void {
    this.exports.undo();
    this.changed();
  }

  redo(): void {
    this.exports.redo();
    this.changed();
  }

  /** Takes back the step that is under way, and leaves what could be redone before it began. */
  cancelStep(): void {
    this.exports.cancel_step();
    this.changed();
  }

  clearWorld(): void {
    this.exports.clear_world();
    this.changed();
  }

  setPaused(paused: boolean): void {
    this.exports.set_paused(paused);
    this.changed();
  }

  /** With no text and no instrument, it takes a sign down. False if the player may not. */
  putSign({ at, kind, text }: Sign): boolean {
    this.wasm.writeText(text);
    const put = this.exports.put_sign(at.x, at.y, SignKind[kind]) === 1;
    this.changed();
    return put;
  }

  moveSign(from: Point, to: Point): void {
    this.exports.move_sign(from.x, from.y, to.x, to.y);
    this.changed();
  }

  setClimate({ wind, gravity, speed, switches, hour }: Climate): void {
    this.exports.set_climate(wind, gravity, speed, switches, hour);
    this.changed();
  }

  singleStep(): void {
    this.exports.single_step();
    this.changed();
  }
}
