import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { FrozenWeight } from '../tensor/ops/linear.ts';
import type { Precision } from '../tensor/options.ts';
import { outputsOf, type ProductPart } from './layout.ts';

/** One product on the device. */
export class Dense {
  readonly bias: Tensor1D | undefined;

  /** @param stored The weight, [outputs, inputs], until it is packed. */
  constructor(
    readonly part: ProductPart,
    private stored: Float32Array | FrozenWeight,
    bias: Float32Array | undefined,
    private readonly precision: Precision,
  ) {
    if (precision === 'f32') this.weight();
    this.bias = bias && tf.tensor1d(bias);
  }

  /** An int8 weight is packed at the first call, to suit `input`: loading makes that call. */
  weight(input?: Tensor2D): FrozenWeight {
    const { stored, part } = this;
    if (stored instanceof FrozenWeight) return stored;
    const values = tf.tensor2d(stored, [outputsOf(part), part.inputs]);
    try {
      return (this.stored = new FrozenWeight(values, this.precision, input));
    } finally {
      values.dispose();
    }
  }

  dispose(): void {
    this.bias?.dispose();
    if (this.stored instanceof FrozenWeight) this.stored.dispose();
  }
}
