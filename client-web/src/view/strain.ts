// Judges what a device should do without, from the work in its animation frames and the time between
// them.

const slowFrameMs = 45;
const evidenceMs = 2000;
/** Quick frames without effects do not prove that they can be afforded, so each retry waits longer. */
const firstRetryMs = 10_000;
const longestRetryMs = 320_000;

/** The browser needs about as long again for a frame as the core does. */
const hurriedWorkMs = 7;
const nodesRange = [400, 6000] as const;

export class Strain {
  /** Whether to do without WebGL's effects. */
  shedding = false;
  /** Whether to do without streaks, and move light, smoke and others' cursors less often. */
  hurried = false;
  /** How many blocks of light and smoke a hurried frame can afford. */
  mostNodes: number = nodesRange[1];
  private workMs = 0;
  private lastFrameAt: number | null = null;
  /** Hysteresis: grows while frame times favour switching effects on or off, and shrinks otherwise. */
  private evidenceMs = 0;
  private retryMs = firstRetryMs / 2;

  /** `more` is whether the next frame has been asked for, so that the wait for it means something. */
  noteFrame(now: number, more: boolean, workMs: number): void {
    this.workMs += (Math.min(workMs, 4 * hurriedWorkMs) - this.workMs) / 16;
    this.hurried = this.workMs > (this.hurried ? hurriedWorkMs / 2 : hurriedWorkMs);
    const nodes = this.mostNodes * (this.workMs > hurriedWorkMs ? 0.9 : 1.02);
    this.mostNodes = Math.min(Math.max(nodes, nodesRange[0]), nodesRange[1]);
    const gapMs = this.lastFrameAt === null ? 0 : now - this.lastFrameAt;
    this.lastFrameAt = more ? now : null;
    const wrong = gapMs > slowFrameMs !== this.shedding;
    // One long gap, as when the tab was hidden, is not enough.
    const weightMs = Math.min(gapMs, evidenceMs / 4);
    this.evidenceMs = Math.max(this.evidenceMs + (wrong ? weightMs : -weightMs), 0);
    if (this.evidenceMs < (this.shedding ? this.retryMs : evidenceMs)) return;
    this.evidenceMs = 0;
    this.shedding = !this.shedding;
    if (this.shedding) this.retryMs = Math.min(2 * this.retryMs, longestRetryMs);
  }
}
