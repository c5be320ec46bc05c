/**
 * How much each token of a note adds to a reading that is no sum over tokens, such as a mask's state.
 * The shares are integrated gradients, from a window of blanks to the real one.
 */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { encode } from '../../model/encoder.ts';
import type { Sequence, Window } from '../../model/sequence.ts';
import { differentiate } from '../../tensor/tape.ts';
import { stepCost } from '../adapters.ts';
import { unitRows, type Reader } from './reader.ts';

export interface Differentiable extends Pick<Reader, 'encoder' | 'cut' | 'unit'> {
  sequenceOf(window: Window): Sequence;
  /** The row of a window's first token, among those of its sequence. */
  readonly textStart: number;
  /** From the last states of the groups' sequences to a row for each group. */
  readOff(states: Tensor2D, groups: readonly Window[][]): Tensor2D;
}

/** Where on the way from the blanks to the note the gradient is taken. */
const POINTS = [0.25, 0.75];

export const GRADIENT_PASSES = POINTS.length * stepCost(1);

export async function gradientShares(
  reader: Differentiable,
  ids: Int32Array,
  directions: readonly Float32Array[],
  onBatch: (share: number) => Promise<void>,
): Promise<Float32Array[]> {
  const shares = directions.map(() => new Float32Array(ids.length));
  const windows = reader.cut(ids);
  let first = 0;
  for (const window of windows) {
    for (const [i, direction] of directions.entries()) {
      const rows = tf.tidy(() => rowShares(reader, window, direction));
      const values = await rows.data<'float32'>().finally(() => rows.dispose());
      const own = values.subarray(reader.textStart, reader.textStart + window.length);
      shares[i].set(
        own.map((share) => share / windows.length),
        first,
      );
    }
    first += window.length;
    await onBatch(1 / windows.length);
  }
  return shares;
}

/** For every row of the window's sequence. */
function rowShares(reader: Differentiable, window: Window, direction: Float32Array): tf.Tensor1D {
  const { checkpoint, adapter } = reader.encoder;
  // The gradient must pass through every block, the frozen ones too.
  const encoder = { ...reader.encoder, adapter: adapter && { ...adapter, lowestLayer: 0 } };
  const { mask, end } = checkpoint.tokenizer;
  const sequences = [reader.sequenceOf(window)];
  const blanks = new Int32Array(window.length).fill(mask ?? end ?? 0);
  const [blank, real] = [[reader.sequenceOf(blanks)], sequences].map((each) =>
    encode(encoder, each, undefined, { until: 0 }),
  );
  const way = tf.sub<Tensor2D>(real, blank);
  const gradients = POINTS.map((point) => {
    const states = tf.add<Tensor2D>(blank, tf.mul(way, point));
    const reading = (): Scalar => {
      const last = encode(encoder, sequences, undefined, { from: { layer: 0, states } });
      const vector = reader.readOff(last, [[window]]);
      return tf.sum(tf.mul(reader.unit ? unitRows(vector) : vector, tf.tensor1d(direction)));
    };
    return differentiate(reading, [states]).gradients[0];
  });
  return tf.div(tf.sum(tf.mul(tf.addN(gradients), way), 1), POINTS.length);
}
