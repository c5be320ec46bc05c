/**
 * The tagger's head. A word is the mean of its tokens, in the encoder's middle and at its top, with its
 * shape, spacing and hint. A hidden layer reads each word, and a second reads it with its neighbours.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { encode, type Encoder } from '../../model/encoder.ts';
import { indices, withNeighbours } from '../../model/input.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import type { Random } from '../../random.ts';
import type { Dropout } from '../../tensor/dropout.ts';
import { activate } from '../../tensor/ops/activation.ts';
import { addNorm } from '../../tensor/ops/add-norm.ts';
import { addResidual, dropout } from '../../tensor/ops/dropout.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { joinColumns } from '../../tensor/ops/join.ts';
import { linear } from '../../tensor/ops/linear.ts';
import { pool } from '../../tensor/ops/pool.ts';
import { packSequences } from '../../tensor/ops/sequences.ts';
import { idsOf, lengthOf, mapWords, type Note, type Passage } from './passages.ts';
import { wordRows } from './reading.ts';
import { OUTSIDE } from './tags.ts';
import { shapeOf, SHAPES, spacingOf, SPACINGS } from './words.ts';

const HIDDEN = 128;

/** Most words are outside every span, and a new head starts out knowing that. */
const OUTSIDE_BIAS = 3;

/** The layers that read words, which other heads share. */
export type WordLayers = Readonly<
  Record<`${'word' | 'neighbours'}.weight` | 'shapes' | 'spacings', Tensor2D> &
    Record<`${'word' | 'neighbours'}.bias` | 'gain', Tensor1D> & { hints?: Tensor2D }
>;

export type Head = WordLayers & Readonly<{ 'tags.weight': Tensor2D; 'tags.bias': Tensor1D }>;

export type HeadValues = (name: string, shape: number[]) => Float32Array;
export type Shapes = Record<string, number[]>;

export function wordShapes(width: number, hidden: number, hints?: number): Shapes {
  return {
    gain: [width],
    shapes: [SHAPES, hidden],
    spacings: [SPACINGS, hidden],
    ...(hints !== undefined && { hints: [hints, hidden] }),
    'word.weight': [hidden, 2 * width],
    'word.bias': [hidden],
    'neighbours.weight': [hidden, 3 * hidden],
    'neighbours.bias': [hidden],
  };
}

export function buildHead(
  { width, hints, tags }: Record<'width' | 'hints' | 'tags', number>,
  values: HeadValues,
): Head {
  const own = { 'tags.weight': [tags, HIDDEN], 'tags.bias': [tags] };
  return buildTensors({ ...wordShapes(width, HIDDEN, hints), ...own }, values) as Head;
}

export function buildTensors(shapes: Shapes, values: HeadValues): Record<string, Tensor> {
  // All are read before any is made, so that a damaged file leaves nothing on the device.
  const read = Object.entries(shapes).map(
    ([key, shape]) => [key, shape, values(key, shape)] as const,
  );
  return Object.fromEntries(read.map(([key, shape, own]) => [key, tf.tensor<tf.Rank>(own, shape)]));
}

export function initialValues(random: Random): HeadValues {
  return (name, [rows, columns = 1]) => {
    const values = new Float32Array(rows * columns);
    if (name === 'gain') return values.fill(1);
    if (name === 'tags.bias') values[OUTSIDE] = OUTSIDE_BIAS;
    if (name.endsWith('.bias')) return values;
    const bound = name.endsWith('.weight') ? columns ** -0.5 : 0.5;
    return values.map(() => bound * (2 * random.uniform() - 1));
  };
}

export async function storedHead(head: Readonly<Record<string, Tensor>>): Promise<StoredTensors> {
  const stored: StoredTensors = {};
  for (const [name, tensor] of Object.entries(head)) {
    stored[name] = { shape: tensor.shape, values: await tensor.data<'float32'>() };
  }
  return stored;
}

/**
 * What the head reads, [words, 2 * width].
 * @param windows Stand in for the passages' ids.
 */
export function wordStates(
  encoder: Encoder,
  passages: readonly Passage[],
  noise?: Random,
  windows = passages.map(idsOf),
): Tensor2D {
  const layer = Math.floor(encoder.checkpoint.config.layers / 2);
  const middle = encode(encoder, windows, noise, { until: layer });
  const top = encode(encoder, windows, noise, { from: { layer, states: middle } });
  const rows = wordRows(encoder, passages);
  const tokens = indices(Int32Array.from(rows.flat()));
  const words = packSequences(rows.map(({ length }) => length));
  const means = (states: Tensor2D): Tensor2D => pool(embed(states, tokens), words);
  return joinColumns(means(middle), means(top));
}

/** [words, tags] */
export function tagLogits(
  head: Head,
  states: Tensor2D,
  passages: readonly Passage[],
  mask?: () => Dropout,
): Tensor2D {
  const words = dropout(wordFeatures(head, states, passages, mask), mask?.());
  return linear(words, head['tags.weight'], { bias: head['tags.bias'] });
}

/** [words, hidden] */
export function wordFeatures(
  head: WordLayers,
  states: Tensor2D,
  passages: readonly Passage[],
  mask?: () => Dropout,
): Tensor2D {
  const dense = (x: Tensor2D, layer: 'word' | 'neighbours'): Tensor2D =>
    linear(dropout(x, mask?.()), head[`${layer}.weight`], { bias: head[`${layer}.bias`] });
  const add = (x: Tensor2D, table: Tensor2D, of: (note: Note, word: number) => number): Tensor2D =>
    embed(table, indices(Int32Array.from(mapWords(passages, ({ note }, at) => of(note, at)))), x);
  // Each half by itself, for the size of a middle layer's states differs widely between architectures.
  const halves: Tensor2D = tf.reshape(states, [-1, head.gain.size]);
  const normed = addNorm(halves, undefined, { gain: head.gain, epsilon: 1e-5, rms: true });
  let x = dense(tf.reshape(normed, states.shape), 'word');
  x = add(x, head.shapes, shapeOf);
  x = add(x, head.spacings, spacingOf);
  if (head.hints) x = add(x, head.hints, ({ hints }, word) => hints?.[word] ?? OUTSIDE);
  const alone = activate(x, 'gelu');
  const lengths = passages.map(({ words }) => lengthOf(words));
  const together = activate(dense(withNeighbours(alone, lengths), 'neighbours'), 'gelu');
  return addResidual(together, alone);
}
