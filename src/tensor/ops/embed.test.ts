import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectSameAsStock, random } from '../testing/compare.ts';
import { onEveryDevice } from '../testing/devices.ts';
import { tabulate } from '../testing/stock.ts';
import { embed } from './embed.ts';

const many = Array.from({ length: 300 }, (_, i) => ((i * i) % 53) - 2);

onEveryDevice(() => {
  test.each([
    { name: 'one token', ids: [2], entries: 3, width: 7, based: false },
    { name: 'repeated ids', ids: [4, 0, 4, 4, 1], entries: 6, width: 26, based: true },
    { name: 'negative ids', ids: [-1, 1, -7, 0], entries: 2, width: 7, based: false },
    { name: 'only negative ids', ids: [-1, -1], entries: 2, width: 8, based: true },
    { name: 'many tokens', ids: many, entries: 70, width: 384, based: true },
  ])('$name', ({ ids, entries, width, based }) =>
    expectSameAsStock(
      {
        table: random([entries, width], 1),
        ...(based && { base: random([ids.length, width], 2) }),
      },
      ({ table, base }) => embed(table, tf.tensor1d(ids, 'int32'), base),
      ({ table, base }) => {
        const choices = tabulate(ids.length, entries, (token, id) => +(ids[token] === id));
        return choices.matMul(table).add(base ?? 0);
      },
    ),
  );
});
