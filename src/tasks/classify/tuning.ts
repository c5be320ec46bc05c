/** How the adapter learns to classify: together with a head, on passages drawn from the notes. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { cutWindows, meanStates, tokensIn } from '../../model/embeddings.ts';
import type { Encoder, Window } from '../../model/encoder.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { matmul } from '../../tensor/ops/matmul.ts';
import { balancedStream, streamShares } from '../../train/balance.ts';
import type { LinearHead } from '../../train/logistic.ts';
import type { Objective } from '../../train/loop.ts';
import { balancedCosts, hasLabel, isMultiLabel, type Target } from '../../train/targets.ts';
import { adapterParameters } from '../adapters.ts';
import type { Note } from './notes.ts';
import type { ClassifyOptions } from './options.ts';
import { drawPassages } from './passages.ts';

/** The head starts out fitted, so it only has to follow the adapter. */
const HEAD_RATE = 1e-3;

export interface Example {
  readonly windows: Window[];
  /** Its index in the notes. */
  readonly note: number;
}

export interface Tuning extends Objective<Example> {
  /** The head as it is now. */
  head(): Promise<LinearHead>;
  dispose(): void;
}

export function tuning(
  encoder: Encoder,
  notes: readonly Note[],
  start: LinearHead,
  options: ClassifyOptions,
): Tuning {
  const { config, tokenizer } = encoder.checkpoint;
  const random = new Random(options.seed + 1);
  const stream = balancedStream([...notes.keys()], (i) => notes[i].label, random);
  const loss = lossFor(
    notes.map(({ label }) => label),
    start.bias.length,
  );
  // Copies, because training changes them in place.
  const weight = tf.tensor2d(start.weight.slice(), [start.bias.length, config.width]);
  const bias = tf.tensor1d(start.bias.slice());

  const nextExample = (): Example => {
    const note = stream.next().value;
    const passages = drawPassages(
      tokenizer.encode(notes[note].text).ids,
      options.sampleTokens,
      random,
    );
    return { note, windows: passages.flatMap((ids) => cutWindows(encoder, ids, options.window)) };
  };

  return {
    parameters: [
      adapterParameters(encoder, options),
      { tensors: [weight, bias], rate: HEAD_RATE, decay: 0 },
    ],
    nextBatch: () => Array.from({ length: options.batchSize }, nextExample),
    tokens: ({ windows }) => tokensIn(encoder, windows),
    losses(examples, noise): Tensor1D {
      const means = meanStates(
        encoder,
        examples.map(({ windows }) => windows),
        noise,
      );
      const embeddings = tf.mul<Tensor2D>(means, tf.rsqrt(tf.sum(tf.square(means), 1, true)));
      const logits = tf.add<Tensor2D>(matmul(embeddings, weight, false, true), bias);
      return loss(
        logits,
        examples.map(({ note }) => note),
      );
    },
    head: async () => ({
      weight: await weight.data<'float32'>(),
      bias: await bias.data<'float32'>(),
    }),
    dispose: () => tf.dispose([weight, bias]),
  };
}

/** Each note's loss, from its logits [notes, labels]. */
function lossFor(
  targets: readonly Target[],
  classes: number,
): (logits: Tensor2D, notes: number[]) => Tensor1D {
  if (!isMultiLabel(targets)) {
    return (logits, notes) =>
      crossEntropy(
        logits,
        tf.tensor1d(
          notes.map((i) => targets[i] as number),
          'int32',
        ),
      );
  }
  // The stream cannot also balance each label's absence with its presence, which the head expects.
  const shares = streamShares(targets);
  const costs = balancedCosts(targets, classes, shares);
  return (logits, notes) => {
    const grid = (cell: (note: number, label: number) => number): Tensor2D =>
      tf.tensor2d(notes.map((note) => costs.map((_, label) => cell(note, label))));
    const against = tf.mul(
      logits,
      grid((note, label) => (hasLabel(targets[note], label) ? -1 : 1)),
    );
    const weights = grid((note, label) => costs[label][note] / shares[note] / classes);
    return tf.sum(tf.mul(tf.softplus(against), weights), 1);
  };
}
