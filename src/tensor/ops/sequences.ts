import * as tf from '@tensorflow/tfjs';
import type { Run, Sequences } from '../kernels.ts';

/** Runs of these lengths, laid end to end. */
export function endToEnd(lengths: readonly number[]): Run[] {
  let end = 0;
  return lengths.map((length) => ({ start: (end += length) - length, length }));
}

/** Describes sequences of these lengths, laid end to end. */
export function packSequences(lengths: readonly number[]): Sequences {
  const starts = Int32Array.from(endToEnd([...lengths, 0]), ({ start }) => start);
  return { starts: tf.tensor1d(starts), count: lengths.length, lengths };
}
