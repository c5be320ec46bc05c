/** The kernels that change parameters in place, and so have no op or gradient. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor1D } from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import { kernels, type AdamWStep } from '../kernels.ts';
import {
  evaluate,
  expectClose,
  onStockBackend,
  random,
  read,
  toTensor,
} from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { emptyVector } from './allocate.ts';

function stockAdamW([values, means, squares], raw, settings: AdamWStep) {
  const { groups, step, beta1, beta2, epsilon, maxNorm } = settings;
  const each = (key) => tf.concat(groups.map((group) => tf.fill([group.size], group[key])));
  const gradients = raw.mul(tf.minimum(1, tf.div(maxNorm, raw.norm().add(1e-6))));
  means = means.mul(beta1).add(gradients.mul(1 - beta1));
  squares = squares.mul(beta2).add(gradients.square().mul(1 - beta2));
  const spread = tf.sqrt(squares.div(1 - beta2 ** step)).add(epsilon);
  const change = tf.div(means.div(1 - beta1 ** step), spread).add(values.mul(each('decay')));
  return [values.sub(change.mul(each('rate'))), means, squares];
}

function fusedAdamW([values, means, squares], gradients, settings: AdamWStep) {
  kernels().adamW(values, gradients, means, squares, settings);
  return [values, means, squares];
}

onEveryDevice(() => {
  test.each([
    { sizes: [1], maxNorm: 100 },
    { sizes: [7, 2, 26], maxNorm: 100 },
    { sizes: [7, 2, 26], maxNorm: 0.5 },
    { sizes: [7, 2, 26], maxNorm: Infinity },
    { sizes: [70001, 3, 1, 500, 64, 9, 30000, 5], maxNorm: 1 },
  ])('three steps of adamW: %j', async ({ sizes, maxNorm }) => {
    const groups = sizes.map((size, i) => ({ size, rate: 0.1 / (i + 1), decay: 0.3 * (i % 3) }));
    const size = sizes.reduce((sum, part) => sum + part);
    const train = async (update) => {
      const results = tf.tidy(() => {
        let state = [toTensor(random([size], 1)), tf.zeros([size]), tf.zeros([size])];
        for (let step = 1; step <= 3; step++) {
          const settings = { groups, step, beta1: 0.9, beta2: 0.999, epsilon: 1e-8, maxNorm };
          state = update(state, toTensor(random([size], 1 + step, step)), settings);
        }
        // The moments are tiny after clipping, so they are compared at their own scale.
        return state.map((tensor) => tensor.div(tensor.abs().max()).concat(tensor));
      });
      return Promise.all(results.map(read)).finally(() => tf.dispose(results));
    };
    const expected = await onStockBackend(() => train(stockAdamW));
    const actual = await train(fusedAdamW);
    ['values', 'means', 'squares'].forEach((name, i) => expectClose(actual[i], expected[i], name));
  });

  const SHAPES = [[3, 7], [1], [130, 64], [26]];
  const SIZE = 21 + 1 + 130 * 64 + 26;

  test('join lays tensors end to end', async () => {
    const parts = SHAPES.map((shape, seed) => random(shape, seed));
    const { values } = await evaluate(() => {
      const flat = emptyVector(SIZE);
      kernels().join(parts.map(toTensor), flat);
      return flat;
    });
    expect([...values]).toEqual(parts.flatMap((part) => [...part.values]));
  });

  test('split overwrites tensors, even those that were read before', async () => {
    const source = random([SIZE], 1);
    const flat = toTensor<Tensor1D>(source);
    const parts = SHAPES.map((shape) => tf.tidy(() => tf.ones(shape).add(1)));
    onTestFinished(() => tf.dispose([flat, parts]));
    await Promise.all(parts.map(read));
    kernels().split(flat, parts);
    const results = await Promise.all(parts.map(read));
    expect(results.flatMap(({ values }) => [...values])).toEqual([...source.values]);
  });
});
