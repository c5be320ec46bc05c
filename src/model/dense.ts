import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { FrozenWeight } from '../tensor/ops/linear.ts';
import type { Precision } from '../tensor/options.ts';
import type { Projection } from './architectures.ts';

/** One product, whose outputs are those of its `projections` side by side. */
export class Dense {
  readonly bias: Tensor1D;

  /** @param stored The weight, [outputs, inputs], until it is packed. */
  constructor(
    readonly projections: readonly Projection[],
    private stored: Float32Array | FrozenWeight,
    bias: Float32Array,
    private readonly precision: Precision,
  ) {
    this.bias = tf.tensor1d(bias);
    if (precision === 'f32') this.weight();
  }

  /** An int8 weight is packed at the first call, to suit `input`: loading makes that call. */
  weight(input?: Tensor2D): FrozenWeight {
    const { stored, bias } = this;
    if (stored instanceof FrozenWeight) return stored;
    const values = tf.tensor2d(stored, [bias.size, stored.length / bias.size]);
    try {
      return (this.stored = new FrozenWeight(values, this.precision, input));
    } finally {
      values.dispose();
    }
  }

  dispose(): void {
    this.bias.dispose();
    if (this.stored instanceof FrozenWeight) this.stored.dispose();
  }
}
