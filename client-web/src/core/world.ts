// Questions about the world that is on screen: the prediction, or a moment of the past.

import { batch } from "@preact/signals";
import type { WorldExports } from "generated/exports";
import {
  type Hour,
  type MaterialCard,
  type MaterialInfo,
  type Point,
  type Rect,
  RectFields,
} from "generated/types";
import { materials, materialWithId } from "./materials";
import { Facade } from "./module";
import { features, rulesVersion } from "./rules";

export class World extends Facade<WorldExports> {
  private rulesRevision: number | null = null;

  /** Whether a world has arrived from the room. */
  get ready(): boolean {
    return this.exports.ready() === 1;
  }

  /** Whether there is a world to draw, which a published work is before there is any room. */
  get hasPicture(): boolean {
    return this.exports.has_picture() === 1;
  }

  get empty(): boolean {
    return this.exports.world_is_empty() === 1;
  }

  /** Whether the room's world has any character in it, or is a course. */
  get played(): boolean {
    return this.exports.world_is_played() === 1;
  }

  /** Reads the materials, the features and the version again from the core, if the rules have changed. */
  refreshRules(): void {
    const revision = this.exports.rules_revision();
    if (revision === this.rulesRevision) return;
    this.rulesRevision = revision;
    batch(() => {
      materials.value = this.wasm.jsonList(this.exports.materials());
      features.value = this.wasm.jsonList(this.exports.rules_features())[0];
      rulesVersion.value = this.exports.rules_version();
    });
  }

  /** The smallest rectangle that holds all but air and gas. */
  filledArea(): Rect | null {
    if (this.empty) return null;
    return this.wasm.packedList(this.exports.filled_area(), RectFields)[0] ?? null;
  }

  cardOf({ id }: MaterialInfo): MaterialCard | undefined {
    return this.wasm.jsonList(this.exports.material_card(id))[0];
  }

  count({ id }: MaterialInfo): number {
    return this.exports.count_cells(id);
  }

  /** Undefined outside the world. */
  materialAt({ x, y }: Point): MaterialInfo | undefined {
    return materialWithId(this.exports.material_id_at(x, y));
  }

  celsiusAt({ x, y }: Point): number {
    return this.exports.celsius_at(x, y);
  }

  /** Above the room's, in atmospheres. */
  pressureAt({ x, y }: Point): number {
    return this.exports.pressure_at(x, y);
  }

  get wind(): number {
    return this.exports.steady_wind();
  }

  get hour(): (typeof Hour)[Hour] {
    return this.exports.hour();
  }

  get switches(): number {
    return this.exports.climate_switches();
  }

  /** In eighths of the normal speed. */
  get speed(): number {
    return this.exports.speed();
  }

  get gravity(): number {
    return this.exports.gravity();
  }
}
