/** What the fused ops mean, in stock TensorFlow.js ops. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { isKept, type Dropout } from '../dropout.ts';
import type { Activation } from '../kernels.ts';

export function tabulate(rows: number, columns: number, at: (r: number, c: number) => number) {
  const values = new Float32Array(rows * columns);
  return tf.tensor2d(
    values.map((_, i) => at(Math.floor(i / columns), i % columns)),
    [rows, columns],
  );
}

export function stockDropout(x: Tensor2D, mask: Dropout | undefined, rowOf = (r: number) => r) {
  if (!mask) return x;
  const factors = tabulate(...x.shape, (r, c) => +isKept(mask, rowOf(r), c) / (1 - mask.rate));
  return x.mul<Tensor2D>(factors);
}

export const STOCK_ACTIVATIONS: Record<Activation, (x: tf.Tensor) => tf.Tensor> = {
  none: (x) => x,
  gelu: (x) => x.mul(x.mul(Math.SQRT1_2).erf().add(1)).mul(0.5),
  geluTanh: (x) => {
    const cubic = x.add(x.square().mul(x).mul(0.044715));
    return x
      .mul(
        cubic
          .mul(Math.sqrt(2 / Math.PI))
          .tanh()
          .add(1),
      )
      .mul(0.5);
  },
  relu: (x) => x.relu(),
  silu: (x) => x.mul(x.sigmoid()),
  tanh: (x) => x.tanh(),
};

/** The gradient of `tf.split` fails when there is only one part. */
export function splitRows(x: Tensor2D, lengths: number[]) {
  return lengths.length === 1 ? [x] : tf.split<Tensor2D>(x, lengths);
}
