import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { stockDropout } from '../testing/stock.ts';
import { addNorm } from './add-norm.ts';

const dropout = { rate: 0.25, seed: 5 };

onEveryDevice(() => {
  test.each([
    { shape: [1, 7] },
    { shape: [5, 7], added: true, dropout },
    { shape: [9, 26], dropout, epsilon: 0.1 },
    { shape: [50, 384], added: true },
    { shape: [50, 384], added: true, dropout },
    { shape: [3, 1030], added: true, dropout },
    // The variance must not come from the difference of two large squares.
    { shape: [4, 312], added: true, mean: 100 },
    { shape: [5, 7], added: true, dropout, unbiased: true },
    { shape: [9, 26], dropout, mean: 1, rms: true, unbiased: true },
  ])('%j', async ({ shape, added, dropout, epsilon = 1e-12, mean = 0, rms, unbiased }) => {
    const x = random(shape, 1);
    await expectSameAsStock(
      {
        x: { shape, values: x.values.map((value) => value + mean) },
        gain: random([shape[1]], 2),
        ...(!unbiased && { bias: random([shape[1]], 3) }),
        ...(added && { residual: random(shape, 4) }),
      },
      ({ x, residual, gain, bias }) => addNorm(x, residual, { gain, bias, epsilon, rms }, dropout),
      ({ x, residual, gain, bias }) => {
        const sum = stockDropout(x, dropout).add(residual ?? 0);
        const centred = rms ? sum : sum.sub(sum.mean(1, true));
        const scales = tf.rsqrt(centred.square().mean(1, true).add(epsilon));
        return centred
          .mul(scales)
          .mul(gain)
          .add(bias ?? 0);
      },
    );
  });
});
