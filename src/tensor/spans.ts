/** Attention's inputs, as the kernels of both back ends take them. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D } from '@tensorflow/tfjs';
import type { Attention } from './kernels.ts';

interface Extents {
  readonly headSize: number;
  readonly mostQueries: number;
  readonly mostKeys: number;
  /** Finite. */
  readonly before: number;
  readonly after: number;
  /** The bias's, or 0. */
  readonly reach: number;
}

export function extentsOf({ queries, spans, heads, before, after, bias }: Attention): Extents {
  const mostKeys = spans.reduce((most, span) => Math.max(most, span.keys.length), 0);
  return {
    headSize: queries.columns / heads,
    mostQueries: spans.reduce((most, span) => Math.max(most, span.queries.length), 0),
    mostKeys,
    before: Math.min(before, mostKeys),
    after: Math.min(after, mostKeys),
    reach: bias ? (bias.shape[1] - 1) / 2 : 0,
  };
}

/** Four integers for each span: the start and length of its queries, then of its keys. */
export function spanTable({ spans }: Attention): Tensor1D {
  const table = spans.flatMap(({ queries, keys }) => [
    queries.start,
    queries.length,
    keys.start,
    keys.length,
  ]);
  return tf.tensor1d(Int32Array.from(table));
}
