// The signs in the world that is on screen, and what can be measured of it. There must be one.

import type { InstrumentsExports } from "generated/exports";
import type { MaterialCount, Rect, SignInfo } from "generated/types";
import { Facade } from "./module";

export class Instruments extends Facade<InstrumentsExports> {
  /** The world's own time, which stops in a pause and follows its speed. */
  get seconds(): number {
    return this.exports.world_seconds();
  }

  /** Changes when a sign is put up or taken down. */
  get signsRevision(): number {
    return this.exports.signs_revision();
  }

  signs(): SignInfo[] {
    return this.wasm.jsonList(this.exports.signs());
  }

  countIn({ left, top, right, bottom }: Rect): MaterialCount[] {
    return this.wasm.jsonList(this.exports.count_in(left, top, right, bottom));
  }
}
