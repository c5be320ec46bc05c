import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { tinyCheckpoint } from '../../model/testing/fixtures.ts';
import { Random } from '../../random.ts';
import type { CpuBackend } from '../../tensor/cpu/backend.ts';
import { openCpu } from '../../tensor/cpu/open.ts';
import { openTestGpu } from '../../tensor/testing/devices.ts';
import type { GpuBackend } from '../../tensor/webgpu/backend.ts';
import { runLoop } from '../../train/loop.ts';
import { sizeOf } from '../../train/optimiser.ts';
import { createAdapter } from '../adapters.ts';
import { topicNotes } from '../testing/notes.ts';
import { classifyOptions } from './options.ts';
import { meanReader } from './reader.ts';
import { tuning } from './tuning.ts';

/** The default objective on `layers` copies of a narrow block. */
async function objective(layers: number, texts: string[], batchSize: number) {
  const tiny = await tinyCheckpoint();
  const blocks = Array.from({ length: layers }, () => tiny.weights.blocks[0]);
  const checkpoint = {
    ...tiny,
    config: { ...tiny.config, layers },
    weights: { ...tiny.weights, blocks },
  };
  const options = classifyOptions.parse({ batchSize });
  const encoder = { checkpoint, adapter: await createAdapter(checkpoint, options) };
  const head = { weight: new Float32Array(2 * tiny.config.width), bias: new Float32Array(2) };
  return tuning(
    meanReader(encoder, options.window),
    texts.map((text, i) => ({ text, label: i % 2 })),
    head,
    options,
  );
}

test("a LoRA step on MiniLM's six blocks takes at most 250 dispatches, and reads only its loss", async () => {
  onTestFinished((await openTestGpu()).close);
  const gpu = tf.backend() as GpuBackend;
  // The count does not depend on sizes.
  const steps = await objective(6, ['chest pain', 'rash'], 2);
  const size = sizeOf(steps.parameters.flatMap(({ tensors }) => tensors));
  const read = vi.spyOn(gpu, 'read');
  const counts: number[] = [];
  await runLoop(
    steps,
    { steps: 2, seed: 0 },
    { afterStep: async () => !counts.push(gpu.dispatches) },
  );
  expect(counts[1] - counts[0]).toBeGreaterThan(6);
  expect(counts[1] - counts[0]).toBeLessThanOrEqual(250);
  // Each step's loss, and then the parameters, to see that they are finite.
  expect(read.mock.settledResults.map(({ value }) => value.length)).toEqual([1, 1, size]);
});

test('memory on the CPU is flat over 1,000 steps of varying lengths', async () => {
  onTestFinished((await openCpu(testHost, { threads: 1 })).close);
  const random = new Random(0);
  const texts = Array.from(
    { length: 40 },
    (_, i) => topicNotes(1, i, 1 + random.below(150))[0].text,
  );
  const steps = await objective(2, texts, 3);
  const allocate = vi.spyOn((tf.backend() as CpuBackend).pool.heap, 'allocate');
  const peaks: number[] = [];
  const tensors: number[] = [];
  const afterStep = async () => {
    peaks.push(Math.max(...allocate.mock.results.map(({ value }) => value)));
    tensors.push(tf.memory().numTensors);
    allocate.mockClear();
    return false;
  };
  await runLoop(steps, { steps: 1000, seed: 0 }, { afterStep });
  expect(Math.max(...peaks.slice(200))).toBeLessThanOrEqual(
    1.05 * Math.max(...peaks.slice(0, 200)),
  );
  expect(tensors[999]).toBe(tensors[0]);
});
