/** Ops together, where the tape frees each one's tensors while others still need theirs. */
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { differentiate } from '../tape.ts';
import { expectSameAsStock, random, toTensor } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { stockDropout } from '../testing/stock.ts';
import { dropout } from './dropout.ts';
import { matmul } from './matmul.ts';

const mask = { rate: 0.2, seed: 3 };

function branching(multiply, drop) {
  return ({ x, w }) => {
    const hidden = multiply(x, w);
    const deeper = multiply(drop(hidden, mask).tanh(), w).add(hidden);
    return multiply(deeper, deeper, false, true).add(multiply(hidden, x, false, true));
  };
}

onEveryDevice(() => {
  test('tensors with several uses, among stock ops, and an unused parameter', () =>
    expectSameAsStock(
      { x: random([9, 7], 1), w: random([7, 7], 2), unused: random([3], 3) },
      branching(matmul, dropout),
      branching(tf.matMul, stockDropout),
    ));

  test('an exception under the tape leaks nothing that an op saved', () => {
    const before = tf.memory().numTensors;
    const fail = () => {
      const x = toTensor(random([4, 4], 1));
      differentiate(() => {
        matmul(x, x);
        throw new Error('stopped');
      }, [x]);
    };
    expect(() => tf.tidy(fail)).toThrow('stopped');
    expect(tf.memory().numTensors).toBe(before);
  });
});
