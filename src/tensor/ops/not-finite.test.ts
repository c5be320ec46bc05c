import type * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { evaluate, random, toTensor } from '../testing/compare.ts';
import { onEveryCpu } from '../testing/devices.ts';
import { attention } from './attention.ts';
import { FrozenWeight, linear } from './linear.ts';
import { packSequences } from './sequences.ts';

function spoiled(shape: [number, number], at: number, value: number) {
  const array = random(shape, 1);
  array.values[at] = value;
  return toTensor(array) as tf.Tensor2D;
}

onEveryCpu(() => {
  describe.each([NaN, Infinity])('rounding to integers does not hide %d', (value) => {
    test.each([40, 128])('among the %d inputs of a product', async (inputs) => {
      const values = toTensor(random([8, inputs], 2));
      const weight = new FrozenWeight(values, 'int8');
      values.dispose();
      const result = evaluate(() => linear(spoiled([3, inputs], inputs + 5, value), weight));
      await expect(result.finally(() => weight.dispose())).rejects.toThrow('not finite');
    });

    test('among the values of attention', async () => {
      const options = { heads: 2, precision: 'int8' } as const;
      const result = evaluate(() =>
        attention(spoiled([9, 48], 37, value), packSequences([9]), options),
      );
      await expect(result).rejects.toThrow('not finite');
    });
  });
});
