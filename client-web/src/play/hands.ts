// Digs, sucks or squirts for as long as its control is held.

import type { Point, Vitals, Wielding } from "generated/types";
import type { Characters } from "../core/characters";
import type { Controls } from "./controls";

const repeatMs: Record<Wielding, number> = { dig: 80, suck: 50, squirt: 50 };
/** How far it aims when it has only a direction, in cells. */
const reach = 50;
const chestHeight = 5;

export class Hands {
  private use: Wielding | null = null;
  private timer = 0;

  /** `pointer` gives the cell under a mouse, if there is one. */
  constructor(
    private readonly characters: Characters,
    private readonly controls: Controls,
    private readonly pointer: () => Point | null,
  ) {}

  begin(use: Wielding): void {
    this.end(this.use);
    this.use = use;
    this.timer = setInterval(() => this.work(use, true), repeatMs[use]);
    this.work(use, false);
  }

  end(use: Wielding | null): void {
    if (use !== this.use) return;
    clearInterval(this.timer);
    this.use = null;
  }

  private work(use: Wielding, continues: boolean): void {
    const own = this.characters.own();
    const isIdle =
      own === null || (use === "squirt" && own.load === 0) || (use === "suck" && own.load === 100);
    if (isIdle || !this.characters.wield(use, this.aimOf(own, use), continues)) this.end(use);
  }

  private aimOf(own: Vitals, use: Wielding): Point {
    const { controls } = this;
    const steered = {
      x: Number(controls.holds("right")) - Number(controls.holds("left")),
      y: Number(controls.holds("down")) - Number(controls.holds("up")),
    };
    const isSteered = steered.x !== 0 || steered.y !== 0;
    const pointer = this.pointer();
    // A tunnel goes the way that the character does, wherever the mouse lies.
    if (pointer && !controls.aim && !(use === "dig" && isSteered))
      return { x: pointer.x - own.x, y: pointer.y - own.y + chestHeight };
    // What there is to suck up mostly lies at its feet.
    const ahead = {
      x: steered.y === 0 ? own.way : steered.x,
      y: steered.y || (use === "suck" ? 0.6 : 0),
    };
    const { x, y } = controls.aim ?? ahead;
    return { x: Math.round(x * reach), y: Math.round(y * reach) };
  }
}
