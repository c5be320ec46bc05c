import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test, vi } from 'vitest';
import { meanStates } from '../../model/embeddings.ts';
import { loraAdapter } from '../../model/lora.ts';
import { tinyCheckpoint } from '../../model/testing/fixtures.ts';
import { Random } from '../../random.ts';
import { runLoop } from '../../train/loop.ts';
import { crossEntropy } from '../ops/cross-entropy.ts';
import { matmul } from '../ops/matmul.ts';
import { random, toTensor } from '../testing/compare.ts';
import { openTestGpu } from '../testing/devices.ts';
import type { GpuBackend } from './backend.ts';

beforeAll(async () => {
  const device = await openTestGpu();
  return () => device.close();
});

test("a LoRA step on MiniLM's six blocks takes at most 250 dispatches, and reads only its loss", async () => {
  // The count does not depend on sizes, so a narrow block stands in.
  const tiny = await tinyCheckpoint();
  const config = { ...tiny.config, layers: 6, dropout: 0.1, attentionDropout: 0.1 };
  const blocks = Array.from({ length: 6 }, () => tiny.weights.blocks[0]);
  const checkpoint = { ...tiny, config, weights: { ...tiny.weights, blocks } };
  const adapter = loraAdapter(
    config,
    { rank: 8, alpha: 16, dropout: 0.1, modules: ['query', 'value'] },
    new Random(0),
    (_key, shape, start) => tf.tensor2d(start(), shape),
  );
  const head = toTensor(random([3, config.width], 1));
  const gpu = tf.backend() as GpuBackend;
  const read = vi.spyOn(gpu, 'read');

  const counts: number[] = [];
  await runLoop(
    {
      parameters: [{ tensors: [...Object.values(adapter.tensors), head], rate: 0.01, decay: 0 }],
      nextBatch: () => [0, 1],
      tokens: () => 3,
      losses(examples, noise) {
        const windows = examples.map(() => [Int32Array.of(5, 6, 7)]);
        const means = meanStates({ checkpoint, adapter }, windows, noise);
        return crossEntropy(matmul(means, head, false, true), tf.tensor1d(examples, 'int32'));
      },
    },
    { steps: 2, seed: 0 },
    { afterStep: async () => !counts.push(gpu.dispatches) },
  );
  expect(counts[1] - counts[0]).toBeGreaterThan(6);
  expect(counts[1] - counts[0]).toBeLessThanOrEqual(250);
  expect(read.mock.calls.length).toBeLessThanOrEqual(2);
});
