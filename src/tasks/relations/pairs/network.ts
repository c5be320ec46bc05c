/**
 * The encoder and its head. The head reads the mean state of each mention, of all from one to the
 * other, and of the whole scene.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../../../model/batches.ts';
import { encode, sequenceLength, type Encoder } from '../../../model/encoder.ts';
import { indices } from '../../../model/input.ts';
import { textStart } from '../../../model/sequence.ts';
import { groupBy } from '../../../group-by.ts';
import type { Random } from '../../../random.ts';
import { addNorm } from '../../../tensor/ops/add-norm.ts';
import { dropout } from '../../../tensor/ops/dropout.ts';
import { embed } from '../../../tensor/ops/embed.ts';
import { linear } from '../../../tensor/ops/linear.ts';
import { pool } from '../../../tensor/ops/pool.ts';
import { endToEnd, packSequences } from '../../../tensor/ops/sequences.ts';
import type { Marked, Markup } from './markup.ts';

const POOLS = 4;
const HIDDEN = 128;
const DROPOUT = 0.1;

type Layer = 'hidden' | 'classes';

export type Head = Readonly<
  Record<`${Layer}.weight`, Tensor2D> & Record<`${Layer}.bias` | 'gain', Tensor1D>
>;

export interface Network {
  readonly encoder: Encoder;
  readonly markup: Markup;
  readonly head: Head;
}

export function headShapes(width: number, classes: number): Record<keyof Head, number[]> {
  return {
    gain: [width],
    'hidden.weight': [HIDDEN, POOLS * width],
    'hidden.bias': [HIDDEN],
    'classes.weight': [classes, HIDDEN],
    'classes.bias': [classes],
  };
}

/** [scenes * POOLS, width] */
export function pooledStates(
  encoder: Encoder,
  scenes: readonly Marked[],
  noise?: Random,
): Tensor2D {
  const windows = scenes.map(({ ids }) => ids);
  const runs = endToEnd(windows.map((ids) => sequenceLength(encoder, ids)));
  const rows = scenes.flatMap(({ ids, mentions: [a, b] }, i) => {
    const both = { start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) };
    const first = runs[i].start + textStart(encoder);
    return [a, b, both, { start: 0, end: ids.length }].map(({ start, end }) =>
      Array.from({ length: end - start }, (_, token) => first + start + token),
    );
  });
  const states = embed(encode(encoder, windows, noise), indices(Int32Array.from(rows.flat())));
  return pool(states, packSequences(rows.map(({ length }) => length)));
}

/** [scenes, classes] */
export function headLogits(head: Head, pooled: Tensor2D, noise?: Random): Tensor2D {
  const dense = (x: Tensor2D, layer: Layer, activation?: 'gelu'): Tensor2D =>
    linear(dropout(x, noise && { rate: DROPOUT, seed: noise.bits() }), head[`${layer}.weight`], {
      bias: head[`${layer}.bias`],
      activation,
    });
  const normed = addNorm(pooled, undefined, { gain: head.gain, epsilon: 1e-5, rms: true });
  const joined: Tensor2D = tf.reshape(normed, [-1, POOLS * head.gain.size]);
  return dense(dense(joined, 'hidden', 'gelu'), 'classes');
}

/** Equal for scenes that the network cannot tell apart. */
export function keyOf({ ids, mentions: [a, b] }: Marked): string {
  return `${a.start} ${a.end} ${b.start} ${b.end} ${ids.join()}`;
}

/**
 * Each scene's logits. Equal scenes are read once.
 * @param onBatch Is given the share of the scenes that the batch had.
 */
export async function readScenes(
  { encoder, head }: Network,
  scenes: readonly Marked[],
  onBatch?: (share: number) => Promise<void>,
): Promise<Float32Array[]> {
  const logits = new Array<Float32Array>(scenes.length);
  const classes = head['classes.bias'].size;
  const alike = groupBy(scenes.keys(), (i) => keyOf(scenes[i])).values();
  for (const batch of batches(alike, ([i]) => sequenceLength(encoder, scenes[i].ids))) {
    const some = batch.map(([i]) => scenes[i]);
    const found = tf.tidy(() => headLogits(head, pooledStates(encoder, some)));
    const values = await found.data<'float32'>().finally(() => found.dispose());
    batch.forEach((same, row) => {
      for (const i of same) logits[i] = values.slice(row * classes, (row + 1) * classes);
    });
    await onBatch?.(batch.flat().length / scenes.length);
  }
  return logits;
}
