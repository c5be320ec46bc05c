import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { ACTIVATIONS } from '../kernels.ts';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { STOCK_ACTIVATIONS } from '../testing/stock.ts';
import { activate, gate } from './activation.ts';

onEveryDevice(() => {
  test.each(ACTIVATIONS.slice(1))('%s, near zero and far past the range of exp', async (name) => {
    for (const limit of [4, 300]) {
      await expectSameAsStock(
        { x: random([13, 27], 1, limit) },
        ({ x }) => activate(x, name),
        ({ x }) => STOCK_ACTIVATIONS[name](x),
      );
    }
  });

  test.each([
    { name: 'silu', shape: [70, 256] },
    { name: 'gelu', shape: [3, 14] },
    { name: 'none', shape: [1, 2] },
  ] as const)('gated %j', ({ name, shape }) =>
    expectSameAsStock(
      { x: random([...shape], 1, 4) },
      ({ x }) => gate(x, name),
      ({ x }) => {
        const [first, second] = tf.split(x, 2, 1);
        return STOCK_ACTIVATIONS[name](first).mul(second);
      },
    ),
  );
});
