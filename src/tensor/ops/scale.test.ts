import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { scaleColumns } from './scale.ts';

onEveryDevice(() => {
  test.each([
    { shape: [1, 7], shifted: false },
    { shape: [19, 37], shifted: true },
    { shape: [70, 132], shifted: true },
  ])('%j', ({ shape, shifted }) =>
    expectSameAsStock(
      {
        x: random(shape, 1),
        gain: random([shape[1]], 2),
        ...(shifted && { shift: random([shape[1]], 3) }),
      },
      ({ x, gain, shift }) => scaleColumns(x, gain, shift),
      ({ x, gain, shift }) => x.mul(gain).add(shift ?? 0),
    ),
  );
});
