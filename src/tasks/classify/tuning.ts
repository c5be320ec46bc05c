/**
 * How the adapter learns to classify. An example is a few short passages from anywhere in a note,
 * pooled together: it costs a fraction of the note, and is different each time the note comes up.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { cutWindows, meanStates, tokensIn } from '../../model/embeddings.ts';
import type { Encoder, Window } from '../../model/encoder.ts';
import { Random } from '../../random.ts';
import { crossEntropy } from '../../tensor/ops/cross-entropy.ts';
import { matmul } from '../../tensor/ops/matmul.ts';
import { balancedStream } from '../../train/balance.ts';
import type { LinearHead } from '../../train/logistic.ts';
import type { Objective } from '../../train/loop.ts';
import type { ClassifyOptions } from './options.ts';

export const KNOBS = {
  passage: 64,
  passages: 2,
  rate: 1e-3,
  headRate: 1e-3,
  noise: true,
  names: 0,
  sharp: 1,
  lead: 0,
};

export interface Example {
  readonly windows: Window[];
  readonly label: number;
}

export interface Tuning extends Objective<Example> {
  /** The head as it is now. */
  head(): Promise<LinearHead>;
  dispose(): void;
}

export function tuning(
  encoder: Encoder,
  notes: readonly { text: string; label: number }[],
  start: LinearHead,
  options: ClassifyOptions,
): Tuning {
  const random = new Random(options.seed + 1);
  const stream = balancedStream(notes, ({ label }) => label, random);
  const weight = tf.tensor2d(
    start.weight.map((x) => x * KNOBS.sharp),
    [start.bias.length, encoder.checkpoint.config.width],
  );
  const bias = tf.tensor1d(start.bias.map((x) => x * KNOBS.sharp));
  const rate = options.learningRate ?? (options.method === 'prompt' ? 1e-2 : KNOBS.rate);

  const nextExample = (): Example => {
    const { text, label } = stream.next().value;
    const { ids } = encoder.checkpoint.tokenizer.encode(text);
    if (ids.length <= KNOBS.passage * KNOBS.passages)
      return { label, windows: cutWindows(encoder, ids, options.window) };
    const stretch = ids.length / KNOBS.passages;
    const windows = Array.from({ length: KNOBS.passages }, (_, i) => {
      const first =
        i === 0 && random.uniform() < KNOBS.lead
          ? 0
          : Math.floor(i * stretch) + random.below(stretch - KNOBS.passage + 1);
      return cutWindows(encoder, ids.subarray(first, first + KNOBS.passage), options.window);
    });
    return { label, windows: windows.flat() };
  };

  return {
    parameters: [
      { tensors: Object.values(encoder.adapter?.tensors ?? {}), rate, decay: 0.01 },
      { tensors: [weight, bias], rate: KNOBS.headRate, decay: 0 },
    ],
    nextBatch: () => Array.from({ length: options.batchSize }, nextExample),
    tokens: ({ windows }) => tokensIn(encoder, windows),
    losses(examples, noise): Tensor1D {
      const means = meanStates(
        encoder,
        examples.map(({ windows }) => windows),
        KNOBS.noise ? noise : undefined,
      );
      const embeddings = tf.mul<Tensor2D>(means, tf.rsqrt(tf.sum(tf.square(means), 1, true)));
      const logits = tf.add<Tensor2D>(matmul(embeddings, weight, false, true), bias);
      return crossEntropy(
        logits,
        tf.tensor1d(
          examples.map(({ label }) => label),
          'int32',
        ),
      );
    },
    head: async () => ({
      weight: await weight.data<'float32'>(),
      bias: await bias.data<'float32'>(),
    }),
    dispose: () => tf.dispose([weight, bias]),
  };
}
