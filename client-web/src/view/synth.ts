// Makes noises from filtered noise and a few tones. A `pan` is from -1, the left, to 1.

export class Synth {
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
  hiss(type: BiquadFilterType, frequency: number): (level: number, pan: number) => void {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const { volume, panner } = this.channel(0);
    source.connect(new BiquadFilterNode(this.context, { type, frequency })).connect(volume);
    source.start();
    return (level, pan) => {
      const now = this.context.currentTime;
      panner.pan.setTargetAtTime(pan, now, 0.1);
      volume.gain
        .cancelScheduledValues(now)
        .setTargetAtTime(level, now, 0.05)
        .setTargetAtTime(0, now + 0.2, 0.1);
    };
  }

  /** A noise that dies away, and grows duller as it does. */
  burst(
    type: BiquadFilterType,
    frequency: number,
    level: number,
    seconds: number,
    pan: number,
  ): void {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    const filter = new BiquadFilterNode(this.context, { type, frequency });
    filter.frequency.exponentialRampToValueAtTime(
      frequency / 3,
      this.context.currentTime + seconds,
    );
    this.strike(source, source.connect(filter), level, seconds, pan);
  }

  glide(from: number, to: number, level: number, seconds: number, pan: number): void {
    const source = new OscillatorNode(this.context, { frequency: from });
    source.frequency.exponentialRampToValueAtTime(to, this.context.currentTime + seconds);
    this.strike(source, source, level, seconds, pan);
  }

  private channel(pan: number): { volume: GainNode; panner: StereoPannerNode } {
    const volume = new GainNode(this.context, { gain: 0 });
    const panner = new StereoPannerNode(this.context, { pan });
    volume.connect(panner).connect(this.out);
    return { volume, panner };
  }

  /** `last` is the end of the chain that begins at `source`. */
  private strike(
    source: AudioScheduledSourceNode,
    last: AudioNode,
    level: number,
    seconds: number,
    pan: number,
  ): void {
    const now = this.context.currentTime;
    const { volume } = this.channel(pan);
    last.connect(volume);
    volume.gain.setValueAtTime(level, now).exponentialRampToValueAtTime(0.0005, now + seconds);
    source.start();
    source.stop(now + seconds);
  }
}
