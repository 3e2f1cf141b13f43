// Gives a voice to what the core hears in the world: louder, longer and deeper with more cells, and
// from the side of the view that it is on.

import { type Sound, SoundKind } from "generated/types";
import { site } from "../base/site";
import { ui } from "../state/state";
import type { Camera } from "./camera";
import { Synth } from "./synth";

const sleepAfterMs = 3000;

/** How loud so many cells are: from 0 to 1, and 0.5 for `half` of them. */
const loudness = (cells: number, half: number): number => cells / (cells + half);

export class Speaker {
  private synth: Synth | null = null;
  /** Those of grains, drops and flames, in the order of SoundKind. */
  private hisses: ReturnType<Synth["hiss"]>[] = [];
  private sleepTimer = 0;

  constructor(private readonly camera: Camera) {
    // A browser allows sound only once the player has done something. iOS asks that again after
    // each interruption, such as a call or a locked screen.
    for (const type of ["pointerdown", "pointerup", "touchend", "keydown"])
      addEventListener(type, () => this.start());
    ui.muted.subscribe((muted) => muted && this.synth?.context.suspend());
  }

  play({ kind, x, cells }: Sound): void {
    const { synth } = this;
    if (synth === null || ui.muted.peek()) return;
    this.stayAwake(synth);
    const { centre, extent } = this.camera.viewport();
    const pan = Math.max(-0.9, Math.min((1.6 * (x - centre.x)) / extent.width, 0.9));
    const pitch = 400 + Math.random() * 700;
    const size = loudness(cells, kind === SoundKind.grains ? 2500 : 500);
    this.hisses[kind]?.(size * 0.07 * 2 ** kind, pan);
    if (kind === SoundKind.drops && Math.random() < size) {
      synth.glide(pitch, pitch * 1.7, 0.025, 0.06, pan);
    } else if (kind === SoundKind.flames && Math.random() < size + 0.05) {
      synth.burst("bandpass", pitch * 4, 0.25, 0.025, pan);
    } else if (kind === SoundKind.cracks && Math.random() < 0.5) {
      synth.glide(pitch / 4, pitch / 6, 0.12, 0.3, pan);
      synth.burst("bandpass", pitch * 2, 0.3, 0.04, pan);
    } else if (kind === SoundKind.splash) {
      synth.burst("bandpass", 2600 - 1500 * size, 0.12 + size, 0.25 + size, pan);
      synth.glide(260 - 160 * size, 500, 0.03 + size / 4, 0.12, pan);
    } else if (kind === SoundKind.crash) {
      synth.burst("bandpass", 1800 - 1300 * size, 0.1 + size, 0.1 + size / 2, pan);
      synth.glide(220 - 140 * size, 45, 0.08 + size / 2, 0.1 + size / 4, pan);
    } else if (kind === SoundKind.boom) {
      synth.burst("lowpass", 1400 - 800 * size, 0.25 + size, 0.3 + 3 * size, pan);
      synth.glide(130 - 50 * size, 28, 0.05 + 0.8 * size, 0.3 + size, pan);
    }
  }

  private start(): void {
    if (ui.muted.value || site.watching || !("AudioContext" in window)) return;
    if (this.synth !== null) {
      this.stayAwake(this.synth);
      return;
    }
    if (navigator.userActivation?.isActive === false) return;
    const synth = new Synth();
    this.synth = synth;
    this.hisses = [
      synth.hiss("bandpass", 5200),
      synth.hiss("bandpass", 750),
      synth.hiss("lowpass", 260),
    ];
    this.stayAwake(synth);
  }

  /** Runs the audio for a few seconds more, then suspends it, since silence costs CPU time too. */
  private stayAwake({ context }: Synth): void {
    // During an interruption this fails, and a later gesture tries again.
    if (context.state !== "running") context.resume().catch(() => {});
    clearTimeout(this.sleepTimer);
    this.sleepTimer = setTimeout(() => context.suspend().catch(() => {}), sleepAfterMs);
  }
}
