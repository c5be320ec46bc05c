/** How the adapter and the head learn to point at an answer's two ends, or at nothing. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D } from '@tensorflow/tfjs';
import { indices } from '../../model/input.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { balancedStream } from '../../train/balance.ts';
import type { Objective } from '../../train/loop.ts';
import type { TrainingOptions } from '../../train/options.ts';
import { adapterParameters } from '../adapters.ts';
import { lessonsOf, type Answered, type Example } from './examples.ts';
import { passageLogits, type Reader } from './passages.ts';

const HEAD_RATE = 1e-3;
/** The logit of a place that a shorter passage does not have. */
const ABSENT = -1e4;

export interface AnswerTuning extends Objective<Example> {
  readonly epochExamples: number;
  readonly epochTokens: number;
  /** Of each answer, in tokens. */
  readonly answerLengths: readonly number[];
}

export function answerTuning(
  reader: Reader,
  asks: readonly Answered[],
  options: TrainingOptions & { readonly negatives: number },
): AnswerTuning {
  const { encoder, head } = reader;
  const random = new Random(options.seed + 1);
  const { draws, tokens, answerLengths } = lessonsOf(reader, asks, options.negatives);
  const stream = balancedStream(draws, () => 0, random);
  const rate = encoder.adapter ? HEAD_RATE : (options.learningRate ?? HEAD_RATE);
  return {
    epochExamples: draws.length,
    epochTokens: tokens,
    answerLengths,
    parameters: [
      ...(encoder.adapter ? [adapterParameters(encoder, options)] : []),
      { tensors: [...head.tensors], rate, decay: 0 },
    ],
    nextBatch: () => Array.from({ length: options.batchSize }, () => stream.next().value(random)),
    tokens: ({ passage }) => passage.rows,
    losses: (examples, noise) => answerLosses(reader, examples, noise),
  };
}

/** The mean of the start's and the end's cross-entropy, over "no answer" and the passage's tokens. */
export function answerLosses(
  reader: Reader,
  examples: readonly Example[],
  noise?: Random,
): Tensor1D {
  const passages = examples.map(({ passage }) => passage);
  const places = 1 + Math.max(...passages.map(({ start, end }) => end - start));
  // Two rows for each example, of indices into the flattened logits.
  const cells = new Int32Array(2 * examples.length * places).fill(-1);
  let first = 0;
  for (const [i, { start, end, rows, emptyRow, firstRow }] of passages.entries()) {
    for (let place = 0; place <= end - start; place++) {
      const row = first + (place === 0 ? emptyRow : firstRow + place - 1);
      for (const side of [0, 1]) cells[(2 * i + side) * places + place] = 2 * row + side;
    }
    first += rows;
  }
  const padding = Float32Array.from(cells, (cell) => (cell < 0 ? ABSENT : 0));
  const logits = embed(
    tf.reshape<tf.Rank.R2>(passageLogits(reader, passages, noise), [-1, 1]),
    indices(cells),
    tf.tensor2d(padding, [cells.length, 1]),
  );
  const truth = examples.flatMap(({ answer }) =>
    answer ? [answer.start + 1, answer.end] : [0, 0],
  );
  const losses = crossEntropy(
    tf.reshape<tf.Rank.R2>(logits, [-1, places]),
    indices(Int32Array.from(truth)),
  );
  return tf.mul(tf.sum(tf.reshape(losses, [-1, 2]), 1), 0.5);
}
