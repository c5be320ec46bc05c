import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { joinColumns } from './join.ts';

onEveryDevice(() => {
  test('widths that are not whole quads', () =>
    expectSameAsStock(
      { left: random([9, 7], 1), right: random([9, 26], 2) },
      ({ left, right }) => joinColumns(left, right),
      ({ left, right }) => tf.concat([left, right], 1),
    ));
});
