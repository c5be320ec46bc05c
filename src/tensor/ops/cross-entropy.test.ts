import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { tabulate } from '../testing/stock.ts';
import { crossEntropy } from './cross-entropy.ts';

onEveryDevice(() => {
  test.each([
    { rows: 1, classes: 2, limit: 1 },
    { rows: 9, classes: 7, limit: 4 },
    { rows: 9, classes: 7, limit: 300 },
    { rows: 70, classes: 1031, limit: 10 },
  ])('%j', ({ rows, classes, limit }) => {
    const labels = Array.from({ length: rows }, (_, row) => (classes - 1 + 5 * row) % classes);
    return expectSameAsStock(
      { logits: random([rows, classes], 1, limit) },
      ({ logits }) => crossEntropy(logits, tf.tensor1d(labels, 'int32')),
      ({ logits }) => {
        const chosen = tabulate(rows, classes, (row, label) => +(labels[row] === label));
        return tf.logSoftmax(logits).mul(chosen).sum(1).neg();
      },
    );
  });
});
