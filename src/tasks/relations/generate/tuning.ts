/** Teacher forcing, with each softmax over just the choices that generation would have there. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { indices } from '../../../model/input.ts';
import { sequenceLength } from '../../../model/sequence.ts';
import { sum } from '../../../numbers.ts';
import { Random } from '../../../random.ts';
import { crossEntropy } from '../../../tensor/ops/cross-entropy.ts';
import { pool } from '../../../tensor/ops/pool.ts';
import { packSequences } from '../../../tensor/ops/sequences.ts';
import { adapterParameters, stepCost } from '../../adapters.ts';
import { stepsFor } from '../../concepts/budget.ts';
import { lengthOf } from '../../concepts/passages.ts';
import type { Training } from '../../task.ts';
import { RELATION_METHODS, type RelationOptions } from '../options.ts';
import { pagesOf, type Page } from './pages.ts';
import type { Answered } from './pattern.ts';
import type { Writer } from './writer.ts';

/** So many pairs of a step and a word take the memory of one token. */
const PAIRS_A_TOKEN = 16;

/** @param characters Of the notes that were answered. */
export function tuning(
  writer: Writer,
  answered: readonly Answered[],
  characters: number,
  options: RelationOptions,
): Training<Page> {
  const { encoder, grammar, head } = writer;
  const { batchSize } = options;
  const pages = answered.flatMap(({ passage, answer }) =>
    pagesOf(encoder, passage, grammar.spell(passage.words, answer)),
  );
  const total = (of: (page: Page) => number): number => sum(pages, of);
  const meanSteps = total(({ steps }) => steps.length) / pages.length;
  const material = {
    tokens: total(({ ids }) => ids.length),
    passages: pages.length,
    hasWeak: false,
  };

  const random = new Random(options.seed + 1);
  const stream = (function* (): Generator<Page, never> {
    for (;;) yield* random.shuffled(pages);
  })();
  const method = RELATION_METHODS[options.method];
  const learningRate = options.learningRate ?? ('rate' in method ? method.rate : 0);
  const isAdapted = 'adapter' in method;
  const trained = Object.values(head).filter(
    (tensor) => tensor !== head.scale && tensor !== head.shift,
  );
  return {
    steps: stepsFor(material, options),
    stepWork: (batchSize * characters * stepCost(encoder.checkpoint.config.layers)) / pages.length,
    parameters: [
      ...(isAdapted ? [adapterParameters(encoder, { ...options, learningRate })] : []),
      {
        tensors: trained,
        rate: isAdapted ? RELATION_METHODS.head.rate : learningRate,
        decay: 0.01,
      },
    ],
    nextBatch: () => Array.from({ length: batchSize }, () => stream.next().value),
    tokens: (page) =>
      Math.max(
        sequenceLength(encoder, page),
        (page.steps.length * lengthOf(page.passage.words)) / PAIRS_A_TOKEN,
      ),
    losses(batch, noise) {
      const { logits, questions } = writer.score(batch, noise);
      const steps = batch.flatMap((page) => page.steps);
      const targets = Int32Array.from(steps, ({ chosen }, i) =>
        questions[i].choices.indexOf(chosen),
      );
      const losses: Tensor2D = tf.reshape(crossEntropy(logits, indices(targets)), [-1, 1]);
      const lengths = batch.map((page) => page.steps.length);
      // A step counts the same in a short answer as in a long one.
      const weights = tf.tensor1d(lengths.map((length) => length / meanSteps));
      return tf.mul(tf.reshape(pool(losses, packSequences(lengths)), [-1]), weights);
    },
    dispose: () => undefined,
  };
}
