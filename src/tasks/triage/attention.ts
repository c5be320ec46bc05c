/**
 * Label-aware attention. Each label gives each token a weight, `exp(prior + U · tanh(P · h))`, and a
 * value, `W · h + b`. Its logit is the weighted mean of the values over the whole history. The two
 * sums behind that mean add up over segments and notes, so each can be encoded by itself.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { encode, type Encoder } from '../../model/encoder.ts';
import { sequenceLength, textStart } from '../../model/sequence.ts';
import type { Random } from '../../random.ts';
import { matmul } from '../../tensor/ops/matmul.ts';
import type { Drawn } from './segments.ts';

const NAMES = ['project', 'attend', 'weight', 'bias'] as const;

/** P, U, W and b. */
type Weights<Matrix> = Readonly<Record<(typeof NAMES)[number], Matrix>>;

export interface Head<Matrix = Float32Array> extends Weights<Matrix> {
  /** Brings the encoder's states to about unit length, so that one rate suits any encoder. */
  readonly scale: number;
}

const HIDDEN = 64;
/** Of the learned part of a score, so that no sum of weights, or its square, overflows. */
const MOST_SCORE = 12;

export function headShapes(classes: number, width: number): Weights<[number, number]> {
  return {
    project: [HIDDEN, width],
    attend: [classes, HIDDEN],
    weight: [classes, width],
    bias: [1, classes],
  };
}

export function mapWeights<T>(each: (name: keyof Weights<T>) => T): Weights<T> {
  return Object.fromEntries(NAMES.map((name) => [name, each(name)])) as Weights<T>;
}

/** Its attention is the prior's alone, and its values are zero. */
export function blankHead(classes: number, width: number, random: Random): Head {
  const shapes = headShapes(classes, width);
  const zeros = mapWeights((name) => new Float32Array(shapes[name][0] * shapes[name][1]));
  return { ...zeros, project: zeros.project.map(() => 2 * random.uniform() - 1), scale: 1 };
}

/** Copies, because training changes them in place. */
export function onDevice(head: Head): Head<Tensor2D> {
  const classes = head.bias.length;
  const shapes = headShapes(classes, head.weight.length / classes);
  const tensors = mapWeights((name) => tf.tensor2d(head[name].slice(), shapes[name]));
  return { ...tensors, scale: head.scale };
}

export async function offDevice(head: Head<Tensor2D>): Promise<Head> {
  const values = await Promise.all(NAMES.map((name) => head[name].data<'float32'>()));
  return { ...mapWeights((name) => values[NAMES.indexOf(name)].slice()), scale: head.scale };
}

/** The row of each segment's first token, then the number of rows. */
export function textRows(encoder: Encoder, segments: readonly Drawn[]): number[] {
  const before = textStart(encoder);
  let rows = 0;
  const firsts = segments.map(({ ids }) => {
    const first = rows + before;
    rows += sequenceLength(encoder, ids);
    return first;
  });
  return [...firsts, rows];
}

export interface Attended {
  /** [rows, width] */
  readonly states: Tensor2D;
  /** [rows, 2 × labels]: the weights, then the weighted values. Zero for special tokens. */
  readonly terms: Tensor2D;
}

export function attend(
  encoder: Encoder,
  head: Head<Tensor2D>,
  segments: readonly Drawn[],
  noise?: Random,
): Attended {
  const rows = textRows(encoder, segments);
  const priors = new Float32Array(rows[segments.length]);
  segments.forEach(({ prior, weight }, i) =>
    prior.forEach((own, token) => (priors[rows[i] + token] = weight * Math.exp(own))),
  );
  const windows = segments.map(({ ids }) => ids);
  const states = encode(encoder, windows, noise);
  const read = (matrix: Tensor2D): Tensor2D =>
    matmul(states, tf.mul(matrix, head.scale), false, true);
  const scores = matmul(tf.tanh(read(head.project)), head.attend, false, true);
  const weights = tf.mul<Tensor2D>(
    tf.exp(tf.clipByValue(scores, -MOST_SCORE, MOST_SCORE)),
    tf.tensor2d(priors, [priors.length, 1]),
  );
  const weighted = tf.mul<Tensor2D>(weights, tf.add(read(head.weight), head.bias));
  return { states, terms: tf.concat([weights, weighted], 1) };
}

/** A history has one more token, of this weight and no value, so that an empty one favours no label. */
export const EMPTY_WEIGHT = 1e-3;
