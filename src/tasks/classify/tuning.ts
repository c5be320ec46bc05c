/** How the adapter learns to classify: together with a head, on passages drawn from the notes. */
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
import { adapterParameters } from '../adapters.ts';
import type { ClassifyOptions } from './options.ts';
import { drawPassages } from './passages.ts';

/** The head starts out fitted, so it only has to follow the adapter. */
const HEAD_RATE = 1e-3;

export interface Note {
  readonly text: string;
  readonly label: number;
}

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
  notes: readonly Note[],
  start: LinearHead,
  options: ClassifyOptions,
): Tuning {
  const { config, tokenizer } = encoder.checkpoint;
  const random = new Random(options.seed + 1);
  const stream = balancedStream(notes, ({ label }) => label, random);
  // Copies, because training changes them in place.
  const weight = tf.tensor2d(start.weight.slice(), [start.bias.length, config.width]);
  const bias = tf.tensor1d(start.bias.slice());

  const nextExample = (): Example => {
    const { text, label } = stream.next().value;
    const passages = drawPassages(tokenizer.encode(text).ids, options.sampleTokens, random);
    return { label, windows: passages.flatMap((ids) => cutWindows(encoder, ids, options.window)) };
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
