import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { kernels } from '../kernels.ts';
import {
  evaluate,
  expectClose,
  expectSameAsStock,
  onStockBackend,
  random,
  toTensor,
} from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { stockDropout } from '../testing/stock.ts';
import { matmul, transposed, view } from './matmul.ts';

const SHAPES = [
  [1, 1, 1],
  [3, 7, 5],
  [67, 33, 130],
  [132, 72, 68],
  [300, 96, 8],
  [8, 1100, 52],
];
const TRANSPOSES = [
  [false, false],
  [false, true],
  [true, false],
  [true, true],
];

onEveryDevice(() => {
  test.each(SHAPES.flatMap((shape) => TRANSPOSES.map((flags) => [...shape, ...flags])))(
    '%i × %i × %i, transposing a: %s, b: %s',
    async (rows, depth, columns, transposeA, transposeB) => {
      await expectSameAsStock(
        {
          a: random(transposeA ? [depth, rows] : [rows, depth], 1),
          b: random(transposeB ? [columns, depth] : [depth, columns], 2),
        },
        ({ a, b }) => matmul(a, b, transposeA, transposeB),
        ({ a, b }) => tf.matMul(a, b, transposeA, transposeB),
      );
    },
  );

  test.each([
    { rows: 9, depth: 5, columns: 7, first: 3, accumulate: false },
    { rows: 70, depth: 8, columns: 72, first: 4, accumulate: true },
    { rows: 70, depth: 8, columns: 72, first: 1, accumulate: true },
    { rows: 21, depth: 600, columns: 6, first: 2, accumulate: true },
  ])('scales, drops and writes only inside views: %o', async (sizes) => {
    const { rows, depth, columns, first, accumulate } = sizes;
    const dropout = { rate: 0.3, seed: 0xfffffff0 };
    const operands = () =>
      [
        [rows, depth + 8],
        [columns, depth + 8],
        [rows, columns + 8],
      ].map((shape, seed) => toTensor(random(shape, seed)));
    const expected = await onStockBackend(() =>
      evaluate(() => {
        const [a, b, out] = operands();
        const inner = (x) => x.slice([0, first], [-1, depth]);
        const product = stockDropout(tf.matMul(inner(a), inner(b), false, true).mul(0.5), dropout);
        const [left, old, right] = tf.split(out, [first, columns, 8 - first], 1);
        return tf.concat([left, accumulate ? product.add(old) : product, right], 1);
      }),
    );
    const actual = await evaluate(() => {
      const [a, b, out] = operands();
      const [left, right] = [view(a, first, depth), transposed(view(b, first, depth))];
      kernels().matmul(left, right, view(out, first, columns), { scale: 0.5, accumulate, dropout });
      return out;
    });
    expectClose(actual, expected, 'out');
  });

  test('refuses sizes that do not meet', () => {
    expect(() => tf.tidy(() => matmul(tf.ones([2, 3]), tf.ones([4, 2])))).toThrow(RangeError);
  });
});
