/** With no adapter, a passage's words have the same states in every pass, so they are kept. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Encoder } from '../../model/encoder.ts';
import { offTape } from '../../tensor/tape.ts';
import { wordStates } from './head.ts';
import { lengthOf, type Passage } from './passages.ts';

const MOST_BYTES = 2 ** 29;

export class FrozenStates {
  private readonly kept = new Map<Passage, Tensor2D>();
  private bytes = 0;

  constructor(private readonly encoder: Encoder) {}

  /** As `wordStates`. */
  of(passages: readonly Passage[]): Tensor2D {
    const missing = [...new Set(passages)].filter((passage) => !this.kept.has(passage));
    const lengths = missing.map(({ words }) => lengthOf(words));
    const compute = (): Tensor2D[] => tf.split(wordStates(this.encoder, missing), lengths);
    const fresh = missing.length > 0 ? offTape(compute) : [];
    fresh.forEach((states, i) => {
      this.bytes += 4 * states.size;
      if (this.bytes <= MOST_BYTES) this.kept.set(missing[i], tf.keep(states));
    });
    return tf.concat(passages.map((own) => this.kept.get(own) ?? fresh[missing.indexOf(own)]));
  }

  dispose(): void {
    tf.dispose([...this.kept.values()]);
    this.kept.clear();
  }
}
