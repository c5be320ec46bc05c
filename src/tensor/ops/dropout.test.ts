import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { stockDropout } from '../testing/stock.ts';
import { addResidual, dropout } from './dropout.ts';

onEveryDevice(() => {
  test.each([
    { shape: [1, 7], rate: 0.5, seed: 0 },
    { shape: [13, 26], rate: 0, seed: 1 },
    { shape: [13, 26], rate: 0.9, seed: 0xffffffff },
    { shape: [301, 384], rate: 0.1, seed: 0x80000001 },
  ])('%j', ({ shape, ...mask }) =>
    expectSameAsStock(
      { x: random(shape, 1) },
      ({ x }) => dropout(x, mask),
      ({ x }) => stockDropout(x, mask),
    ),
  );

  test.each([{ shape: [5, 7], mask: { rate: 0.3, seed: 1 } }, { shape: [70, 132] }])(
    'with a residual: %j',
    ({ shape, mask }) =>
      expectSameAsStock(
        { x: random(shape, 1), residual: random(shape, 2) },
        ({ x, residual }) => addResidual(addResidual(x, residual, mask), residual),
        ({ x, residual }) => stockDropout(x, mask).add(residual).add(residual),
      ),
  );
});
