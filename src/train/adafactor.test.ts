import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { onEveryDevice } from '../tensor/testing/devices.ts';
import { Adafactor } from './adafactor.ts';
import reference from './fixtures/adafactor.json';
import type { OptimiserState } from './optimiser.ts';

async function run(steps: typeof reference.steps, from?: OptimiserState) {
  const { start, rate, decay } = reference;
  const tensors = start.map((values) => tf.tensor(values));
  const optimiser = new Adafactor([{ tensors, rate, decay }], from);
  for (const gradients of steps) {
    tf.tidy(() => optimiser.accumulate(gradients.map((values) => tf.tensor(values))));
    await optimiser.step(1);
  }
  const state = await optimiser.state();
  const values = (await Promise.all(tensors.map((each) => each.data()))).flatMap((own) => [...own]);
  optimiser.dispose();
  tf.dispose(tensors);
  return { state, values };
}

onEveryDevice(() => {
  test("Adafactor takes Transformers' steps, with or without a break", async () => {
    const before = tf.memory().numTensors;
    const unbroken = await run(reference.steps);
    expect(unbroken.values).toEqual(reference.end.map((value) => expect.closeTo(value, 5)));
    const { state } = await run(reference.steps.slice(0, 3));
    expect(await run(reference.steps.slice(3), state)).toEqual(unbroken);
    expect(tf.memory().numTensors).toBe(before);
  });
});
