import * as tf from '@tensorflow/tfjs';
import { onTestFinished, test } from 'vitest';
import { expectSameAsStock, random, toTensor } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { tabulate } from '../testing/stock.ts';
import { crossEntropy } from './cross-entropy.ts';
import { FrozenWeight } from './linear.ts';
import { vocabularyLoss } from './vocabulary-loss.ts';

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

  test.each([
    { rows: 1, mostLogits: 1 },
    { rows: 11, mostLogits: 4 * 131 },
  ])('over a vocabulary, in pieces: %j', ({ rows, mostLogits }) => {
    const [table, bias] = [random([131, 13], 2), random([131], 3)];
    const targets = Int32Array.from({ length: rows }, (_, row) => (130 + 17 * row) % 131);
    const weight = new FrozenWeight(toTensor(table), 'f32');
    onTestFinished(() => weight.dispose());
    // Packed now, so that it does not count as a leak.
    void weight.backward;
    return expectSameAsStock(
      { x: random([rows, 13], 1) },
      ({ x }) => vocabularyLoss(x, weight, toTensor<tf.Tensor1D>(bias), targets, mostLogits),
      ({ x }) => {
        const logits = x.matMul(toTensor(table), false, true).add(toTensor(bias));
        const chosen = tabulate(rows, 131, (row, token) => +(targets[row] === token));
        return tf.logSoftmax(logits).mul(chosen).sum(1).neg();
      },
    );
  });
});
