// Sound, made from filtered noise and a few tones, that follows what moves in the world.

import { site } from "../base/site";
import { materialNamed } from "../core/materials";
import type { Pixels } from "../core/pixels";
import type { World } from "../core/world";
import { ui } from "../state/state";

const followIntervalMs = 60;
const sleepAfterMs = 3000;
const flameNames = ["fire", "blue-flame", "lit-fuse"];

/** How loud so many cells are: from 0 to 1, and 0.5 for `half` of them. */
const loudness = (cells: number, half: number): number => cells / (cells + half);

class Synth {
  readonly context = new AudioContext();
  private readonly noise = this.context.createBuffer(
    1,
    2 * this.context.sampleRate,
    this.context.sampleRate,
  );
  private readonly out = new DynamicsCompressorNode(this.context);

  constructor() {
    const samples = this.noise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
    this.out.connect(this.context.destination);
  }

  /** Starts an endless, silent noise. Returns a function that raises it to a level for a moment. */
  hiss(type: BiquadFilterType, frequency: number): (level: number) => void {
    const { source, gain } = this.filteredNoise(type, frequency);
    source.start();
    return (level) => {
      const now = this.context.currentTime;
      gain
        .cancelScheduledValues(now)
        .setTargetAtTime(level, now, 0.05)
        .setTargetAtTime(0, now + 0.2, 0.1);
    };
  }

  burst(type: BiquadFilterType, frequency: number, level: number, seconds: number): void {
    const { source, gain } = this.filteredNoise(type, frequency);
    this.strike(source, gain, level, seconds);
  }

  glide(from: number, to: number, level: number, seconds: number): void {
    const source = new OscillatorNode(this.context, { frequency: from });
    const volume = new GainNode(this.context);
    source.frequency.exponentialRampToValueAtTime(to, this.context.currentTime + seconds);
    source.connect(volume).connect(this.out);
    this.strike(source, volume.gain, level, seconds);
  }

  private filteredNoise(
    type: BiquadFilterType,
    frequency: number,
  ): { source: AudioBufferSourceNode; gain: AudioParam } {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const volume = new GainNode(this.context, { gain: 0 });
    source
      .connect(new BiquadFilterNode(this.context, { type, frequency }))
      .connect(volume)
      .connect(this.out);
    return { source, gain: volume.gain };
  }

  private strike(
    source: AudioScheduledSourceNode,
    gain: AudioParam,
    level: number,
    seconds: number,
  ): void {
    const now = this.context.currentTime;
    gain.setValueAtTime(level, now).exponentialRampToValueAtTime(0.0005, now + seconds);
    source.start();
    source.stop(now + seconds);
  }
}

export class Sound {
  private synth: Synth | null = null;
  /** The level controls of the hisses of sand, water and fire. */
  private hisses: ((level: number) => void)[] = [];
  private followedAt = 0;
  private blownBefore = 0;
  private sleepTimer = 0;

  constructor(
    private readonly world: World,
    private readonly pixels: Pixels,
  ) {
    // A browser allows sound only once the player has done something. iOS asks that again after
    // each interruption, such as a call or a locked screen.
    for (const type of ["pointerdown", "pointerup", "touchend", "keydown"])
      addEventListener(type, () => this.start());
    ui.muted.subscribe((muted) => muted && this.synth?.context.suspend());
  }

  /** Sounds what has moved. Call it after a frame in which cells have changed. */
  follow(): void {
    const { synth } = this;
    const now = performance.now();
    if (synth === null || ui.muted.peek() || now - this.followedAt < followIntervalMs) return;
    this.followedAt = now;
    const { grains, drops, blown, cracked } = this.pixels.motionCounts();
    const flames = flameNames
      .flatMap((name) => materialNamed(name) ?? [])
      .reduce((sum, material) => sum + this.world.count(material), 0);
    if (grains + drops + blown + flames + cracked === 0) return;
    this.stayAwake(synth);

    const [sand, water, fire] = [
      loudness(grains, 2500),
      loudness(drops, 1500),
      loudness(flames, 400),
    ];
    for (const [i, level] of [sand * 0.07, water * 0.14, fire * 0.3].entries())
      this.hisses[i]?.(level);
    const pitch = 400 + Math.random() * 700;
    if (Math.random() < water) synth.glide(pitch, pitch * 1.7, 0.025, 0.06);
    if (Math.random() < fire) synth.burst("bandpass", pitch * 3, 0.25, 0.025);
    if (cracked > 0 && Math.random() < 0.5) {
      synth.glide(pitch / 4, pitch / 6, 0.12, 0.3);
      synth.burst("bandpass", pitch * 2, 0.3, 0.04);
    }
    if (blown > this.blownBefore * 1.5 + 25) {
      const size = loudness(blown, 400);
      synth.burst("lowpass", 900 - 500 * size, 0.25 + size, 0.3 + size);
      synth.glide(110, 35, 0.6 * size, 0.5);
    }
    this.blownBefore = blown;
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
