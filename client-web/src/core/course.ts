// The room's course, and its run. It needs the core's extra module, and a world that is ready.

import type { CourseExports } from "generated/exports";
import type { CourseInfo } from "generated/types";
import { Facade } from "./module";

export class Course extends Facade<CourseExports> {
  info(): CourseInfo | null {
    return this.wasm.jsonList(this.exports.course_info())[0] ?? null;
  }

  /** The run's clock, at the moment at which the player's character is shown. */
  get ticks(): number {
    return this.exports.course_ticks();
  }

  restart(): void {
    this.exports.restart_course();
    this.changed();
  }

  /** Sets off a run that has no characters, with nothing drawn yet. */
  open(): void {
    this.exports.open_course();
    this.changed();
  }
}
