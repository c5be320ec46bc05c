import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { splitRows } from '../testing/stock.ts';
import { pool } from './pool.ts';
import { packSequences } from './sequences.ts';

onEveryDevice(() => {
  test.each([
    { lengths: [1], width: 7 },
    { lengths: [3, 1, 9], width: 26 },
    { lengths: [130, 1, 64, 77, 2], width: 384 },
  ])('%j', ({ lengths, width }) =>
    expectSameAsStock(
      { x: random([lengths.reduce((sum, length) => sum + length), width], 1) },
      ({ x }) => pool(x, packSequences(lengths)),
      ({ x }) => tf.concat(splitRows(x, lengths).map((rows) => rows.mean(0, true))),
    ),
  );
});
