/** What the classifiers should have said of some passages, and how far they were from it. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { indices } from '../../../model/input.ts';
import { sum } from '../../../numbers.ts';
import { crossEntropy } from '../../../tensor/ops/cross-entropy.ts';
import { lengthOf } from '../../concepts/passages.ts';
import type { Mention } from '../types.ts';
import type { Candidate } from './candidates.ts';
import { EDGES, type Classifiers } from './head.ts';
import type { Network } from './network.ts';
import { isOwn, stretchesOf, type Overlapping } from './passages.ts';

/** A passage with the spans that lie in it. */
export interface Marked {
  readonly passage: Overlapping;
  readonly spans: readonly Mention[];
}

export type Linked = Candidate & { readonly target: number };

/** Of starts, ends, pairing and values, for a category's types. */
export function spanLosses(
  network: Network,
  seen: Classifiers,
  marked: readonly Marked[],
  category: number,
): Scalar[] {
  const { schema, habits, categories, values } = network;
  const { types } = schema;
  const stretches = marked.map(({ passage }) => stretchesOf(passage, habits.widest));
  const [edges, paired]: Int32Array[][] = [[], []];
  marked.forEach(({ passage, spans }, i) => {
    const { words } = passage;
    edges[i] = new Int32Array(lengthOf(words) * types.length * EDGES.length);
    paired[i] = new Int32Array(stretches[i].length * types.length);
    for (const { start, end, label } of spans) {
      const type = types.indexOf(label);
      for (let word = start; word < end; word++) {
        const flags = [word === start, word === end - 1, true];
        const first = ((word - words.start) * types.length + type) * EDGES.length;
        flags.forEach((flag, k) => (edges[i][first + k] |= Number(flag)));
      }
      const at = stretches[i].findIndex((own) => own.start === start && own.end === end);
      if (at >= 0) paired[i][at * types.length + type] = 1;
    }
  });
  const counted = types.map((type) => Number(categories[category].includes(type)));
  const weights = (each: number): number[] | undefined =>
    categories.length > 1 ? counted.flatMap((own) => new Array<number>(each).fill(own)) : undefined;
  const losses = [
    lossOf(seen.edges(), joined(edges), weights(EDGES.length)),
    lossOf(seen.spans(stretches), joined(paired), weights(1)),
  ];

  const valued = marked.map(({ passage, spans }) =>
    spans.filter(
      (span) =>
        isOwn(span, passage) &&
        categories[category].includes(span.label) &&
        schema.attributes.some(({ type }) => type === span.label),
    ),
  );
  const targets = valued
    .flat()
    .flatMap(({ attributes = {} }) =>
      values.names.map((name, at) => 1 + values.values[at].indexOf(attributes[name])),
    );
  if (targets.length > 0) losses.push(lossOf(seen.values(valued), Int32Array.from(targets)));
  return losses;
}

export function linkLosses(seen: Classifiers, linked: readonly (readonly Linked[])[]): Scalar[] {
  const targets = Int32Array.from(linked.flat(), ({ target }) => target);
  return targets.length > 0 ? [lossOf(seen.links(linked), targets)] : [];
}

/**
 * The summed cross-entropy of logits that hold several classifiers in each row.
 * @param weights Of the classifiers in a row.
 */
function lossOf(logits: Tensor2D, targets: Int32Array, weights?: number[]): Scalar {
  const losses = crossEntropy(tf.reshape(logits, [targets.length, -1]), indices(targets));
  if (!weights) return tf.sum(losses);
  return tf.sum(
    tf.mul(
      losses,
      Float32Array.from(targets, (_, i) => weights[i % weights.length]),
    ),
  );
}

function joined(parts: readonly Int32Array[]): Int32Array {
  const all = new Int32Array(sum(parts, ({ length }) => length));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}
