/** Keeps what the frozen blocks under an adapter make of sequences that are read again and again. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { encode, lowestTrained, type Encoder } from './encoder.ts';
import { sequenceLength, type Window } from './sequence.ts';

const MOST_BYTES = 2 ** 28;

export class LowerLayers {
  /** By a window's ids. Undefined until it is first read. */
  private readonly kept = new Map<string, Tensor2D | undefined>();
  private readonly layer: number;

  /** @param repeated The windows worth keeping, best first. Those past `bytes` are not kept. */
  constructor(
    private readonly encoder: Encoder,
    repeated: Iterable<Window>,
    bytes = MOST_BYTES,
  ) {
    this.layer = lowestTrained(encoder);
    if (this.layer <= 0) return;
    for (const window of repeated) {
      bytes -= 4 * encoder.checkpoint.config.width * sequenceLength(encoder, window);
      if (bytes < 0) break;
      this.kept.set(window.join(), undefined);
    }
  }

  /** As `encode`, but that the frozen blocks have no dropout, whether a window is kept or not. */
  encode(windows: readonly Window[], noise?: Random): Tensor2D {
    const { encoder, layer } = this;
    if (layer <= 0) return encode(encoder, windows, noise);
    return tf.tidy(() =>
      encode(encoder, windows, noise, { from: { layer, states: this.states(windows) } }),
    );
  }

  dispose(): void {
    tf.dispose([...this.kept.values()]);
    this.kept.clear();
  }

  private states(windows: readonly Window[]): Tensor2D {
    const { encoder, kept } = this;
    const compute = (some: readonly Window[]): Tensor2D =>
      encode(encoder, some, undefined, { until: this.layer });
    const keys = windows.map((window) => window.join());
    if (!keys.some((key) => kept.has(key))) return compute(windows);

    const parts = keys.map((key) => kept.get(key));
    const missing = windows.filter((_, i) => !parts[i]);
    const lengths = missing.map((window) => sequenceLength(encoder, window));
    const fresh = missing.length > 0 ? tf.split<Tensor2D>(compute(missing), lengths) : [];
    let next = 0;
    const all = keys.map((key, i) => {
      const part = parts[i] ?? fresh[next++];
      if (kept.has(key) && !kept.get(key)) kept.set(key, tf.keep(part));
      return part;
    });
    return tf.concat(all);
  }
}
