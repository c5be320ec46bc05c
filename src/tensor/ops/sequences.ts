import * as tf from '@tensorflow/tfjs';
import type { Sequences } from '../kernels.ts';

/** Describes sequences of these lengths, laid end to end. */
export function packSequences(lengths: readonly number[]): Sequences {
  const starts = new Int32Array(lengths.length + 1);
  let longest = 0;
  lengths.forEach((length, i) => {
    starts[i + 1] = starts[i] + length;
    longest = Math.max(longest, length);
  });
  return { starts: tf.tensor1d(starts, 'int32'), count: lengths.length, longest };
}
