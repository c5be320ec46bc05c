import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import type { Activation } from '../kernels.ts';
import type { Precision } from '../options.ts';
import {
  evaluate,
  expectClose,
  expectQuantised,
  expectSameAsStock,
  random,
  toTensor,
  type Values,
} from '../testing/compare.ts';
import { onEveryCpu, onEveryDevice } from '../testing/devices.ts';
import { STOCK_ACTIVATIONS, stockDropout } from '../testing/stock.ts';
import { FrozenWeight, linear } from './linear.ts';

interface Case {
  /** Tokens, inputs and outputs. */
  shape: number[];
  bias?: boolean;
  activation?: Activation;
  /** The rank, first column and number of columns of each. */
  updates?: number[][];
  rate?: number;
  limit?: number;
  sample?: Values;
  trained?: boolean;
  inputsFirst?: boolean;
}

function freeze(weight: Values, precision: Precision, sample?: Values) {
  const frozen = tf.tidy(() => {
    const packed = new FrozenWeight(toTensor(weight), precision, sample && toTensor(sample));
    // Packed now, so that it is not taken for a leak.
    void packed.backward;
    return packed as never;
  }) as FrozenWeight;
  onTestFinished(() => frozen.dispose());
  return frozen;
}

async function check(sizes: Case, precision: Precision, x?: Values) {
  const { shape, bias, activation = 'none', updates = [], rate, limit, inputsFirst } = sizes;
  const [tokens, inputs, outputs] = shape;
  const weight = random([outputs, inputs], 1, 2 / Math.sqrt(inputs));
  const frozen = freeze(weight, precision, sizes.sample);
  const values: Record<string, Values> = { x: x ?? random([tokens, inputs], 2, limit) };
  if (sizes.trained) values.weight = inputsFirst ? { ...weight, shape: [inputs, outputs] } : weight;
  if (bias) values.bias = random([outputs], 3);
  updates.forEach(([rank, , columns], i) => {
    values[`down${i}`] = random([rank, inputs], 10 + i, 0.2);
    values[`up${i}`] = random([columns, rank], 20 + i, 0.2);
  });
  const lowRanks = (tensors) =>
    updates.map(([, first], i) => ({
      down: tensors[`down${i}`],
      up: tensors[`up${i}`],
      first,
      scale: 1.5,
      dropout: rate ? { rate, seed: 7 + i } : undefined,
    }));

  await expectSameAsStock(
    values,
    (t) =>
      linear(t.x, t.weight ?? frozen, {
        bias: t.bias,
        activation,
        updates: lowRanks(t),
        inputsFirst,
      }),
    (t) => {
      let y = tf.matMul(t.x, t.weight ?? toTensor(weight), false, !inputsFirst).add(t.bias ?? 0);
      for (const { down, up, first, scale, dropout } of lowRanks(t)) {
        const update = stockDropout(t.x, dropout).matMul(down, false, true).matMul(up, false, true);
        const margins = [first, outputs - first - up.shape[0]];
        y = y.add(update.mul(scale).pad([[0, 0], margins]));
      }
      return STOCK_ACTIVATIONS[activation](y);
    },
    precision === 'int8' ? expectQuantised : expectClose,
  );
}

async function checkRowsAreIndependent(precision: Precision) {
  const frozen = freeze(random([40, 72], 1), precision);
  const own = random([3, 72], 2);
  const batch = random([70, 72], 3, 100);
  batch.values.set(own.values, 62 * 72);
  const project = (x: Values) => linear(toTensor(x), frozen, { activation: 'gelu' });
  const together = await evaluate(() => project(batch).slice(62, 3));
  expectClose(together, await evaluate(() => project(own)), 'rows');
}

// prettier-ignore
const CASES: Case[] = [
  { shape: [1, 7, 5] },
  { shape: [5, 26, 78], bias: true },
  { shape: [67, 33, 130], bias: true, activation: 'gelu' },
  { shape: [261, 128, 192], bias: true, activation: 'gelu' },
  { shape: [9, 16, 12], activation: 'gelu', limit: 60 },
  { shape: [2, 26, 178], bias: true, activation: 'geluTanh' },
  { shape: [1, 7, 21], updates: [[3, 14, 7]] },
  { shape: [37, 26, 78], bias: true, updates: [[2, 0, 26], [5, 26, 26]], rate: 0.25 },
  { shape: [261, 64, 192], bias: true, updates: [[8, 0, 64], [8, 128, 64]], rate: 0.1 },
  { shape: [70, 48, 96], bias: true, activation: 'gelu', updates: [[20, 0, 96]] },
];

onEveryDevice(() => {
  test.each(CASES)('f32 %j', (sizes) => check(sizes, 'f32'));
  test.each<Case>([
    { shape: [5, 26, 78], bias: true, activation: 'relu', updates: [[2, 0, 26]] },
    { shape: [37, 36, 68], bias: true, inputsFirst: true },
  ])('a trainable weight: %j', (sizes) => check({ ...sizes, trained: true }, 'f32'));
  test('an f32 row does not depend on its batch', () => checkRowsAreIndependent('f32'));
});

onEveryCpu(() => {
  test.each(CASES.filter(({ limit }) => !limit))('int8 %j', (sizes) => check(sizes, 'int8'));
  test('an int8 row does not depend on its batch', () => checkRowsAreIndependent('int8'));

  test('int8 with outlier columns and a row of zeros', async () => {
    const x = random([40, 384], 2);
    x.values = x.values.map((value, i) => ([5, 300].includes(i % 384) ? 30 * value : value));
    x.values.fill(0, 0, 384);
    await check({ shape: [40, 384, 96] }, 'int8', x);
    await check({ shape: [40, 384, 96], sample: x }, 'int8', x);
  });

  test('int8 weights err least on inputs like their sample', async () => {
    const [inputs, rows] = [256, 200];
    const weight = random([64, inputs], 1);
    const shared = random([inputs], 2).values;
    const [sample, x] = [3, 4].map((seed) => {
      const { shape, values } = random([rows, inputs], seed, 0.3);
      return { shape, values: values.map((value, i) => value + shared[i % inputs]) };
    });
    const meanError = async (frozen: FrozenWeight) => {
      const exact = () => tf.matMul(toTensor(x), toTensor(weight), false, true);
      const error = await evaluate(() => linear(toTensor(x), frozen).sub(exact()).mean(0).norm());
      return error.values[0];
    };
    const plain = await meanError(freeze(weight, 'int8'));
    expect(await meanError(freeze(weight, 'int8', sample))).toBeLessThan(plain / 3);
  });

  test('int8 balanced on a sample unlike its inputs', async () => {
    const sample = random([3, 45], 5);
    sample.values = sample.values.map((value, i) => (i % 3 ? value : 0));
    await check({ shape: [9, 45, 21], sample }, 'int8');
  });
});
