import * as tf from '@tensorflow/tfjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { TensorSource } from '../model/adapter.ts';
import { meanStates } from '../model/embeddings.ts';
import expected from '../model/fixtures/expected.json';
import { loraAdapter } from '../model/adapters/lora.ts';
import { promptAdapter } from '../model/adapters/prompt.ts';
import { fixtureTensors, tinyCheckpoint } from '../model/testing/fixtures.ts';
import { Random } from '../random.ts';
import { crossEntropy } from '../tensor/ops/cross-entropy.ts';
import { matmul } from '../tensor/ops/matmul.ts';
import { onEveryCpu, onEveryDevice } from '../tensor/testing/devices.ts';
import { runLoop, type LoopState, type Objective } from './loop.ts';

const carryOn = { afterStep: async () => false };

/** The run that scripts/fixtures/encoder.py makes with PEFT, from the same starting weights. */
async function peftRun(method: 'lora' | 'prompt', { rate = 0.01, noisy = false } = {}) {
  const checkpoint = await tinyCheckpoint();
  // Packed now, so that the tests do not take the transposes for leaks.
  for (const { qkv, output, expand, contract } of checkpoint.weights.blocks) {
    for (const dense of [qkv, output, expand, contract]) void dense.weight().backward;
  }
  const start = await fixtureTensors(`${method}-start.safetensors`);
  const source: TensorSource = (key, shape) => tf.tensor2d(start[key].values, shape);
  const modules = ['query', 'value', 'output', 'expand', 'contract'] as const;
  const adapter =
    method === 'lora'
      ? loraAdapter(
          checkpoint.config,
          { rank: 4, alpha: 8, dropout: 0.1, modules },
          new Random(0),
          source,
        )
      : await promptAdapter(checkpoint, 5, source);
  const head = tf.tensor2d(start.head.values, [3, checkpoint.config.width]);
  const tensors = [...Object.values(adapter.tensors), head];
  expect([...Object.keys(adapter.tensors), 'head'].sort()).toEqual(Object.keys(start).sort());
  onTestFinished(() => tf.dispose(tensors));

  const windows = expected.texts.map((text) => checkpoint.tokenizer.encode(text).ids);
  let step = 0;
  const objective: Objective<number> = {
    parameters: [{ tensors, rate, decay: 0.01 }],
    nextBatch: () => (step++ % 2 ? [4, 5, 6, 7] : [0, 1, 2, 3]),
    tokens: (i) => windows[i].length,
    losses(examples, noise) {
      const groups = examples.map((i) => [windows[i]]);
      const means = meanStates({ checkpoint, adapter }, groups, noisy ? noise : undefined);
      const labels = tf.tensor1d(
        examples.map((i) => expected.labels[i]),
        'int32',
      );
      return crossEntropy(matmul(means, head, false, true), labels);
    },
  };
  return { objective, head };
}

function expectLosses(found: { value: number }[], truth: number[]) {
  expect(found).toHaveLength(truth.length);
  expect(Math.max(...truth.map((loss, i) => Math.abs(loss - found[i].value)))).toBeLessThan(1e-3);
}

onEveryDevice(() => {
  test.each(['lora', 'prompt'] as const)("20 %s steps follow PEFT's losses", async (method) => {
    const { objective } = await peftRun(method);
    const before = tf.memory().numTensors;
    const { losses } = await runLoop(objective, { steps: 20, seed: 0 }, carryOn);
    expectLosses(losses, expected.losses[method]);
    expect(tf.memory().numTensors).toBe(before);
  });

  test('a resumed run ends exactly as an unbroken one, with dropout and validation', async () => {
    const states: LoopState[] = [];
    const run = async (scores: number[], from?: LoopState) => {
      const { objective, head } = await peftRun('lora', { noisy: true });
      const outcome = await runLoop(
        { ...objective, validate: async () => scores.shift()! },
        { steps: 6, seed: 3, from },
        { ...carryOn, onState: async (read) => void states.push(await read()) },
      );
      return { ...outcome, head: await head.data() };
    };
    const unbroken = await run([1, 5, 2, 2, 2]);
    expect(unbroken.ending).toBe('no-improvement');
    expect(await run([5, 2, 2, 2], states[0])).toEqual(unbroken);
    expect(await run([2], states[3])).toEqual(unbroken);
    expect(await run([], states[4])).toEqual(unbroken);
  });
});

onEveryCpu(() => {
  test('micro-batches change nothing', async () => {
    const { objective } = await peftRun('lora');
    const { losses } = await runLoop(objective, { steps: 20, seed: 0, budget: 12 }, carryOn);
    expectLosses(losses, expected.losses.lora);
  });

  test('the seed fixes dropout', async () => {
    const run = async (seed: number) => {
      const { objective } = await peftRun('lora', { noisy: true });
      return (await runLoop(objective, { steps: 4, seed }, carryOn)).losses;
    };
    expect(await run(1)).toEqual(await run(1));
    expect(await run(1)).not.toEqual(await run(2));
  });

  test('a stop ends the run after the step', async () => {
    const { objective } = await peftRun('lora');
    const outcome = await runLoop(
      objective,
      { steps: 20, seed: 0 },
      { afterStep: async (step) => step === 3 },
    );
    expect(outcome.ending).toBe('stopped');
    expectLosses(outcome.losses, expected.losses.lora.slice(0, 3));
  });

  test('a loss that is not a number is an error, and leaves no tensor behind', async () => {
    const { objective } = await peftRun('lora', { rate: 1e30 });
    const before = tf.memory().numTensors;
    await expect(runLoop(objective, { steps: 20, seed: 0 }, carryOn)).rejects.toThrow(
      /lower learning rate/,
    );
    expect(tf.memory().numTensors).toBe(before);
  });

  describe('validation', () => {
    test.each([
      { scores: [1, 3, 2, 2, 2, 9], ending: 'no-improvement', best: 1, taken: 5 },
      { scores: [1, 2, 3, 5, 4, 4], ending: 'finished', best: 3, taken: 6 },
      { scores: [1, 0, 0, 2, 3, 4], ending: 'finished', best: 5, taken: 6 },
    ])('keeps the best weights of $scores', async ({ scores, ending, best, taken }) => {
      const { objective, head } = await peftRun('lora');
      const seen: Float32Array[] = [];
      const validate = async () => scores[seen.push(await head.data<'float32'>()) - 1];
      const outcome = await runLoop({ ...objective, validate }, { steps: 12, seed: 0 }, carryOn);
      expect([outcome.ending, seen.length]).toEqual([ending, taken]);
      expect(await head.data()).toEqual(seen[best]);
    });
  });
});
