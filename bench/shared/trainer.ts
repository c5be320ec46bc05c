/** Bedside's side of the training rows: the product's one loop, on examples of fixed shape. */
import * as tf from '@tensorflow/tfjs';
import { loadCheckpoint } from '../../src/model/checkpoint.ts';
import { meanStates, tokensIn } from '../../src/model/embeddings.ts';
import { loraAdapter } from '../../src/model/adapters/lora.ts';
import type { CheckpointSource } from '../../src/model/source.ts';
import { Random } from '../../src/random.ts';
import { crossEntropy } from '../../src/tensor/ops/cross-entropy.ts';
import { matmul } from '../../src/tensor/ops/matmul.ts';
import type { Precision } from '../../src/tensor/options.ts';
import { differentiate } from '../../src/tensor/tape.ts';
import { runLoop, type Objective } from '../../src/train/loop.ts';
import { CHECKED_EXAMPLES, type LoraJob, type State } from './lora-job.ts';
import { timed } from './timed.ts';

export interface Trainer {
  /** Seconds for `steps` steps of `batch` examples, which are taken in a cycle. */
  train(steps: number, batch: number): Promise<number>;
  /** The tensors as they are now, and the adapter's gradient there without dropout. */
  gradient(): Promise<{ state: State; gradient: number[] }>;
}

export async function createTrainer(
  source: CheckpointSource,
  precision: Precision,
  job: LoraJob,
): Promise<Trainer> {
  const checkpoint = await loadCheckpoint(source, precision);
  const { config } = checkpoint;
  const options = { ...job, modules: ['query', 'value'] as const };
  const adapter = loraAdapter(config, options, new Random(0), (_key, shape, initial) =>
    tf.tensor2d(initial(), shape),
  );
  const encoder = { checkpoint, adapter };
  const head = tf.randomUniform<tf.Rank.R2>([job.classes, config.width], -0.05, 0.05, 'float32', 1);
  const named = { ...adapter.tensors, head };
  const tensors = Object.values(named);
  const examples = job.examples.map(({ ids, label }) => ({ window: Int32Array.from(ids), label }));
  type Example = (typeof examples)[number];

  const losses = (batch: readonly Example[], noise?: Random): tf.Tensor1D => {
    const groups = batch.map(({ window }) => [window]);
    const means = meanStates(encoder, groups, job.dropout > 0 ? noise : undefined);
    const labels = batch.map(({ label }) => label);
    return crossEntropy(matmul(means, head, false, true), tf.tensor1d(labels, 'int32'));
  };

  return {
    async train(steps, batch) {
      let next = 0;
      const objective: Objective<Example> = {
        parameters: [{ tensors, rate: job.rate, decay: 0.01 }],
        nextBatch: () => Array.from({ length: batch }, () => examples[next++ % examples.length]),
        tokens: ({ window }) => tokensIn(encoder, [window]),
        losses,
      };
      const observer = { afterStep: async () => false, lossInterval: 1000 };
      return (await timed(() => runLoop(objective, { steps, seed: 0 }, observer))).seconds;
    },

    async gradient() {
      const loss = (): tf.Scalar => tf.sum(losses(examples.slice(0, CHECKED_EXAMPLES)));
      const { gradients } = differentiate(loss, tensors);
      const state: State = {};
      for (const [key, tensor] of Object.entries(named)) state[key] = await read(tensor);
      return { state, gradient: (await Promise.all(gradients.slice(0, -1).map(read))).flat() };
    },
  };
}

async function read(tensor: tf.Tensor): Promise<number[]> {
  return Array.from(await tensor.data());
}
