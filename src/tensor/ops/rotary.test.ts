import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { tabulate } from '../testing/stock.ts';
import { rotaryTurns, rotate } from './rotary.ts';

onEveryDevice(() => {
  test.each([
    { tokens: 3, half: 3, heads: 2, others: 1 },
    { tokens: 70, half: 16, heads: 3, others: 1 },
  ])('%j', ({ tokens, half, heads, others }) => {
    const positions = Int32Array.from({ length: tokens }, (_, token) => (7 * token) % 40);
    const frequencies = Array.from({ length: half }, (_, i) => 10_000 ** (-i / half));
    return expectSameAsStock(
      { x: random([tokens, (heads + others) * 2 * half], 1) },
      ({ x }) => rotate(x, rotaryTurns(positions, frequencies), heads),
      ({ x }) => {
        const angles = tabulate(tokens, 2 * half, (t, i) => positions[t] * frequencies[i % half]);
        const parts = tf.split(x, heads + others, 1).map((head, i) => {
          if (i >= heads) return head;
          const [first, second] = tf.split(head, 2, 1);
          return head.mul(angles.cos()).add(tf.concat([second.neg(), first], 1).mul(angles.sin()));
        });
        return tf.concat(parts, 1);
      },
    );
  });
});
