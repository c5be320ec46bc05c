/** What the fused ops mean, in stock TensorFlow.js ops. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { isKept, type Dropout } from '../dropout.ts';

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

export function stockGelu(x: Tensor2D) {
  return x.mul(x.mul(Math.SQRT1_2).erf().add(1)).mul<Tensor2D>(0.5);
}

/** The gradient of `tf.split` fails when there is only one part. */
export function splitRows(x: Tensor2D, lengths: number[]) {
  return lengths.length === 1 ? [x] : tf.split<Tensor2D>(x, lengths);
}
