// Plays pieces of sound end to end.

const SAMPLE_RATE = 48000;
/** A piece is played this long after it came, so that the next may be a few frames late and leave no gap. */
const DELAY_SECONDS = 0.06;
/** Sound that would wait longer than this shows that the two clocks have parted. */
const LONGEST_SECONDS = 0.35;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** Where the last piece ends, in samples on the context's clock. */
  #end = 0;

  /** Browsers allow sound only once a key or a finger has been down. Call this then. */
  allow() {
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    void this.#context.resume();
  }

  /** @param {Uint8Array} bytes Samples of one channel, as 32-bit floats. */
  play(bytes) {
    const context = this.#context;
    if (context?.state !== "running" || bytes.length === 0) return;
    const samples = new Float32Array(bytes.slice().buffer);
    const wait = this.#end / SAMPLE_RATE - context.currentTime;
    if (wait > LONGEST_SECONDS) return;
    if (wait < 0) this.#end = Math.round((context.currentTime + DELAY_SECONDS) * SAMPLE_RATE);

    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += samples.length;
  }
}
