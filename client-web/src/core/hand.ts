// What the hand does to solids, and what it would do. The world must be ready for each plan.

import type { HandExports } from "generated/exports";
import {
  Deed,
  Handling,
  JointKind,
  type Point,
  type Rect,
  RectFields,
  type Span,
  SpanFields,
} from "generated/types";
import { Facade } from "./module";

/** The cells that a press would take, those that it would join them to, and where. */
export interface Plan {
  cells: Span[];
  partner: Span[];
  place: Rect | undefined;
}

const deeds = Object.keys(Deed) as Deed[];

export class Hand extends Facade<HandExports> {
  use(handling: Handling, { x, y }: Point): void {
    this.exports.use_hand(Handling[handling], x, y);
    this.changed();
  }

  join(kind: JointKind, from: Point, to: Point): void {
    this.exports.join_solids(JointKind[kind], from.x, from.y, to.x, to.y);
    this.changed();
  }

  planUse(handling: Handling, { x, y }: Point): Plan & { deed: Deed } {
    const deed = deeds[this.exports.plan_hand(Handling[handling], x, y)] ?? "nothing";
    return { deed, ...this.lastPlan() };
  }

  planJoin(kind: JointKind, from: Point, to: Point): Plan & { works: boolean } {
    const works = this.exports.plan_join(JointKind[kind], from.x, from.y, to.x, to.y) === 1;
    return { works, ...this.lastPlan() };
  }

  /** Chooses the nearest motor to drive. False if the world has none. */
  chooseMotor({ x, y }: Point): boolean {
    return this.exports.choose_motor(x, y) === 1;
  }

  /** Runs the chosen motor clockwise (1) or the other way (-1) for most of a second, or stops it. */
  drive(way: number): void {
    this.exports.drive(way);
    this.changed();
  }

  /** Where the chosen motor is, if it is still there. */
  get driven(): Rect | undefined {
    return this.wasm.packedList(this.exports.driven_place(), RectFields)[0];
  }

  private lastPlan(): Plan {
    const spans = (ofPartner: boolean): Span[] =>
      this.wasm.packedList(this.exports.planned_spans(ofPartner), SpanFields);
    const [place] = this.wasm.packedList(this.exports.planned_place(), RectFields);
    return { cells: spans(false), partner: spans(true), place };
  }
}
