import * as tf from '@tensorflow/tfjs';
import { Random } from '../../random.ts';
import type { Job } from '../../tasks/job.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { argmax, balancedWeights } from '../../train/logistic-math.ts';
import { runLoop } from '../../train/loop.ts';
import type { Lesson } from './methods.ts';
import { Network, type NetworkName } from './network.ts';
import type { States, TokenStates } from './token-states.ts';

const BATCH = 32;
const EPOCHS = 6;
const STEPS = { least: 40, most: 250 };
const RATE = 1e-2;
const DECAY = 0.1;

/** Batches in which every phrase has as many tokens. */
function evenBatches<T extends { states: States }>(phrases: readonly T[]): T[][] {
  const open = new Map<number, T[]>();
  const all: T[][] = [];
  for (const phrase of phrases) {
    let batch = open.get(phrase.states.length);
    if (!batch || batch.length === BATCH) {
      all.push((batch = []));
      open.set(phrase.states.length, batch);
    }
    batch.push(phrase);
  }
  return all;
}

/** Trains a network on the lesson, and gives its answers. */
export async function answerByNetwork(
  name: NetworkName,
  { classes, examples, asked }: Lesson,
  read: TokenStates,
  seed: number,
  job: Job,
): Promise<number[]> {
  const random = new Random(seed);
  const weights = balancedWeights(
    examples.map(({ target }) => target),
    classes.length,
  );
  const all = examples.map(({ text, target }, i) => ({
    states: read.of(text),
    target,
    weight: weights[i],
  }));
  const steps = Math.min(STEPS.most, Math.max(STEPS.least, EPOCHS * evenBatches(all).length));
  job.expect(steps);
  const network = new Network(name, read.width, classes.length, random);
  try {
    let waiting: (typeof all)[] = [];
    await runLoop(
      {
        parameters: [{ tensors: network.tensors, rate: RATE, decay: DECAY }],
        nextBatch() {
          if (waiting.length === 0) waiting = random.shuffled(evenBatches(random.shuffled(all)));
          return waiting.splice(-1)[0];
        },
        tokens: ({ states }) => states.length / read.width,
        losses(batch, noise) {
          const logits = network.logits(
            batch.map(({ states }) => states),
            noise,
          );
          const targets = tf.tensor1d(
            batch.map(({ target }) => target),
            'int32',
          );
          // The loop takes the mean, in which a phrase of a rare length would count for a whole batch.
          const shares = batch.map(({ weight }) => (weight * batch.length) / BATCH);
          return tf.mul(crossEntropy(logits, targets), shares);
        },
      },
      { steps, seed },
      { lossInterval: Infinity, afterStep: () => job.advance(1).then(() => false) },
    );
    return await answersOf(
      network,
      asked.map((text) => read.of(text)),
      job,
    );
  } finally {
    network.dispose();
  }
}

async function answersOf(
  network: Network,
  phrases: readonly States[],
  job: Job,
): Promise<number[]> {
  const answers = new Array<number>(phrases.length);
  for (const batch of evenBatches(phrases.map((states, index) => ({ states, index })))) {
    const logits = tf.tidy(() => network.logits(batch.map(({ states }) => states)));
    const rows = await logits.array().finally(() => logits.dispose());
    batch.forEach(({ index }, row) => (answers[index] = argmax(rows[row])));
    await job.advance();
  }
  return answers;
}
