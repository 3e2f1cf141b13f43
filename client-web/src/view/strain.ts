// Judges, from the time between animation frames, whether the device should do without effects.

const slowFrameMs = 45;
const evidenceMs = 2000;
/** Quick frames without effects do not prove that they can be afforded, so each retry waits longer. */
const firstRetryMs = 10_000;
const longestRetryMs = 320_000;

export class Strain {
  shedding = false;
  private lastFrameAt: number | null = null;
  /** Hysteresis: grows while frame times favour switching effects on or off, and shrinks otherwise. */
  private evidenceMs = 0;
  private retryMs = firstRetryMs / 2;

  /** `more` is whether the next frame has been asked for, so that the wait for it means something. */
  noteFrame(now: number, more: boolean): void {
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
