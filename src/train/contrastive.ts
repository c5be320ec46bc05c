/** SetFit's objective: pulls the embeddings of examples together if they share a label, and apart if not. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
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
