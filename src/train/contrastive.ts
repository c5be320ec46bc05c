/** Objectives that pull embeddings together if they belong together, and apart if not: SetFit's and InfoNCE. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import { addNorm } from '../tensor/ops/add-norm.ts';
import { crossEntropy } from '../tensor/ops/cross-entropy.ts';
import { embed } from '../tensor/ops/embed.ts';
import { matmul } from '../tensor/ops/matmul.ts';
import { balancedStream, byStratum } from './balance.ts';
import type { Objective } from './loop.ts';
import { strataOf, type Target } from './targets.ts';

export interface Pair<Example> {
  readonly sides: readonly [Example, Example];
  /** The cosine that the two should have. */
  readonly similarity: number;
}

/** The items that pairs are made of, by their index. */
export interface Embeddable<Example> {
  /** An item as the encoder takes it, which may differ each time. */
  draw(item: number): Example;
  tokens(example: Example): number;
  /** Unit vectors, [examples, width]. */
  embed(examples: readonly Example[], noise: Random): Tensor2D;
}

/**
 * An endless stream of pairs of indices, by turns from one class and from two, in which every class
 * comes up equally often. It draws each pair when asked, for n items make n² / 2 of them.
 */
export function* samplePairs(
  targets: readonly Target[],
  random: Random,
): Generator<Pair<number>, never> {
  const items = [...targets.keys()];
  const classes = byStratum(items, (i) => targets[i]);
  const strata = [...classes.keys()];
  const anchors = balancedStream(items, (i) => targets[i], random);
  const pair = (anchor: number, stratum: number): Pair<number> => {
    const other = another(classes.get(stratum) ?? items, anchor, random);
    return { sides: [anchor, other], similarity: overlap(targets[anchor], targets[other]) };
  };
  for (let alike = true; ; alike = !alike) {
    const anchor = anchors.next().value;
    const own = strataOf(targets[anchor]);
    const stratum = own[random.below(own.length)];
    yield pair(anchor, alike ? stratum : another(strata, stratum, random));
  }
}

/** The squared error of each pair's cosine. The caller says which parameters train. */
export function contrastive<Example>(
  items: Embeddable<Example>,
  targets: readonly Target[],
  batchSize: number,
  random: Random,
): Omit<Objective<Pair<Example>>, 'parameters'> {
  const pairs = samplePairs(targets, random);
  const nextPair = (): Pair<Example> => {
    const { sides, similarity } = pairs.next().value;
    return { sides: [items.draw(sides[0]), items.draw(sides[1])], similarity };
  };
  return {
    nextBatch: () => Array.from({ length: batchSize }, nextPair),
    tokens: ({ sides }) => items.tokens(sides[0]) + items.tokens(sides[1]),
    losses(batch, noise): Tensor1D {
      const examples = [0, 1].flatMap((side) => batch.map(({ sides }) => sides[side]));
      const [left, right] = tf.split(items.embed(examples, noise), 2);
      const wanted = tf.tensor1d(batch.map(({ similarity }) => similarity));
      return tf.square(tf.sub<Tensor1D>(tf.sum(tf.mul(left, right), 1), wanted));
    },
  };
}

/** Added to a logit, it takes that row out of the softmax. */
const RULED_OUT = -1e4;

/**
 * Symmetric InfoNCE on cosines, as the mean over every ordered pair of rows from one group. The
 * first must pick the second out from all the rows of other groups. With no such pair it is 0.
 * @param vectors [rows, width], of any length
 * @param sharpness One over the temperature
 */
export function infoNce(vectors: Tensor2D, groups: readonly number[], sharpness: Scalar): Scalar {
  const [rows, width] = vectors.shape;
  const pairs = groups.flatMap((group, from) =>
    groups.flatMap((other, to) => (other === group && to !== from ? [{ from, to }] : [])),
  );
  if (pairs.length === 0) return tf.scalar(0);
  const offsets = new Float32Array(pairs.length * rows).map((_, i) => {
    const [{ to }, row] = [pairs[Math.floor(i / rows)], i % rows];
    return groups[row] === groups[to] && row !== to ? RULED_OUT : 0;
  });
  const side = (key: 'from' | 'to'): Tensor1D =>
    tf.tensor1d(
      pairs.map((pair) => pair[key]),
      'int32',
    );
  const gain = tf.fill<tf.Rank.R1>([width], width ** -0.5);
  const units = addNorm(vectors, undefined, { gain, epsilon: 1e-12, rms: true });
  const scores = tf.mul<Tensor2D>(matmul(units, units, false, true), sharpness);
  const logits = embed(scores, side('from'), tf.tensor2d(offsets, [pairs.length, rows]));
  return tf.mean(crossEntropy(logits, side('to')));
}

/** Any of `from` but `not`, unless that is the only one. */
function another(from: readonly number[], not: number, random: Random): number {
  for (;;) {
    const drawn = from[random.below(from.length)];
    if (drawn !== not || from.length === 1) return drawn;
  }
}

/** The share of their labels that both have: 1 or 0, where each has one. */
function overlap(a: Target, b: Target): number {
  const [left, right] = [strataOf(a), strataOf(b)];
  const shared = left.filter((label) => right.includes(label)).length;
  return shared / (left.length + right.length - shared);
}
