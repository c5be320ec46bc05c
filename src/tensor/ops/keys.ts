/** Lays out the keys and values that attention reads, where they are more than the tokens' own. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels, type Run, type View } from '../kernels.ts';
import { emptyMatrix } from './allocate.ts';
import { view } from './matmul.ts';
import { sumRows } from './scale.ts';
import { endToEnd } from './sequences.ts';

/** Rows of keys and values, and the run of them that each sequence has. */
export interface Keys {
  readonly rows: View;
  readonly runs: readonly Run[];
}

/** A new matrix, with the rows of `prefix` before each sequence's own. */
export function withPrefix({ rows, runs }: Keys, prefix?: Tensor2D): Keys {
  const virtual = prefix?.shape[0] ?? 0;
  const joined = emptyKeys(
    runs.map(({ length }) => virtual + length),
    rows.columns,
  );
  if (prefix) {
    const moves = joined.runs.map(({ start }) => ({ from: 0, to: start, length: virtual }));
    kernels().copyRows(view(prefix), joined.rows, moves);
  }
  copyEnds({ rows, runs }, joined);
  return joined;
}

/** Copies the last rows of each run to the end of its counterpart: as many as the shorter has. */
export function copyEnds(source: Keys, target: Keys): void {
  const moves = source.runs.map((from, i) => {
    const to = target.runs[i];
    const length = Math.min(from.length, to.length);
    return { from: from.start + from.length - length, to: to.start + to.length - length, length };
  });
  kernels().copyRows(source.rows, target.rows, moves);
}

export function emptyKeys(lengths: readonly number[], width: number): Keys {
  const rows = lengths.reduce((sum, length) => sum + length, 0);
  return { rows: view(emptyMatrix(rows, width)), runs: endToEnd(lengths) };
}

/** From the gradient of what `withPrefix` gave, that of its prefix: the sum over the sequences. */
export function prefixGradient({ rows, runs }: Keys, [virtual, width]: [number, number]): Tensor2D {
  const each = emptyKeys(
    runs.map(() => virtual),
    width,
  );
  copyEnds({ rows, runs: runs.map(({ start }) => ({ start, length: virtual })) }, each);
  const bySequence = tf.reshape<tf.Rank.R2>(each.rows.tensor, [runs.length, virtual * width]);
  return tf.reshape(sumRows(bySequence), [virtual, width]);
}
