/** How the adapter and the head learn. Most of the work goes to the pairs that words alone get wrong. */
import { groupBy } from '../../../group-by.ts';
import { sequenceLength } from '../../../model/encoder.ts';
import { indices } from '../../../model/input.ts';
import { sum } from '../../../numbers.ts';
import { Random } from '../../../random.ts';
import { crossEntropy } from '../../../tensor/ops/cross-entropy.ts';
import { softmax } from '../../../train/logistic-math.ts';
import { adapterParameters, stepCost } from '../../adapters.ts';
import type { Training } from '../../task.ts';
import type { RelationOptions } from '../options.ts';
import { LEAST_CHANCE, pairSteps } from './budget.ts';
import type { Lesson } from './lexical.ts';
import type { Marked } from './markup.ts';
import { headLogits, keyOf, pooledStates, type Network } from './network.ts';

const HEAD_RATE = 1e-3;
/** An unrelated pair is in every pass if the lexical model doubts it this much. Others are in fewer. */
const DOUBTFUL = 0.15;
const CHARACTERS_A_TOKEN = 5;

interface Example extends Marked {
  readonly label: number;
  /** Of being in a pass. */
  readonly chance: number;
}

export function tuning(
  { encoder, head }: Network,
  lessons: readonly (Lesson & Marked)[],
  options: RelationOptions,
): Training<Example> {
  const { checkpoint, adapter } = encoder;
  const all = lessons.map((lesson): Example => {
    const doubt = lesson.label > 0 ? 1 : (1 - softmax(lesson.logits)[0]) / DOUBTFUL;
    return { ...lesson, chance: Math.min(1, Math.max(LEAST_CHANCE, doubt)) };
  });
  const alike = groupBy(all, (example) => `${example.label} ${keyOf(example)}`);
  const examples = Array.from(alike.values(), ([first]) => first);
  const random = new Random(options.seed + 1);
  const stream = (function* (): Generator<Example, never> {
    for (;;) yield* random.shuffled(examples).filter(({ chance }) => random.uniform() < chance);
  })();

  const scenes = sum(examples, ({ chance }) => chance);
  const tokens = sum(examples, ({ chance, ids }) => chance * ids.length);
  const cost = adapter ? stepCost(checkpoint.config.layers, adapter.lowestLayer) : 1;
  const headRate = adapter ? HEAD_RATE : (options.learningRate ?? HEAD_RATE);
  return {
    steps: pairSteps({ tokens, scenes }, options),
    stepWork: options.batchSize * (tokens / scenes) * CHARACTERS_A_TOKEN * cost,
    parameters: [
      ...(adapter ? [adapterParameters(encoder, options)] : []),
      { tensors: Object.values(head), rate: headRate, decay: 0.01 },
    ],
    nextBatch: () => Array.from({ length: options.batchSize }, () => stream.next().value),
    tokens: ({ ids }) => sequenceLength(encoder, ids),
    losses: (batch, noise) =>
      crossEntropy(
        headLogits(head, pooledStates(encoder, batch, noise), noise),
        indices(Int32Array.from(batch, ({ label }) => label)),
      ),
    dispose: () => {},
  };
}
