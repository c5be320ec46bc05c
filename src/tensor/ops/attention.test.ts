import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import {
  evaluate,
  expectClose,
  expectQuantised,
  expectSameAsStock,
  random,
  toTensor,
} from '../testing/compare.ts';
import { onEveryCpu, onEveryDevice } from '../testing/devices.ts';
import { splitRows, stockDropout, tabulate } from '../testing/stock.ts';
import { attention, type AttentionOptions } from './attention.ts';
import { packSequences } from './sequences.ts';

interface Case extends AttentionOptions {
  lengths: number[];
  headSize: number;
  limit?: number;
  /** Added to every key, which changes no output. */
  keyShift?: number;
}

function stockAttention(
  qkv,
  { lengths, heads, headSize, causal, window = Infinity, dropout }: Case,
) {
  let end = 0;
  const sequences = splitRows(qkv, lengths).map((rows, s) => {
    const [start, length] = [end, lengths[s]];
    end += length;
    const hidden = tabulate(length, length, (query, key) =>
      Math.abs(key - query) > window || (causal && key > query) ? -1e9 : 0,
    );
    const parts = tf.split(rows, 3 * heads, 1);
    const outputs = parts.slice(0, heads).map((queries, head) => {
      const scores = queries.matMul(parts[heads + head], false, true).div(Math.sqrt(headSize));
      const probabilities = scores.add(hidden).softmax();
      const kept = stockDropout(probabilities, dropout, (row) => (start + row) * heads + head);
      return kept.matMul(parts[2 * heads + head]);
    });
    return tf.concat(outputs, 1);
  });
  return tf.concat(sequences);
}

function check(options: Case) {
  const { lengths, heads, headSize, limit = 2, keyShift = 0, precision } = options;
  const tokens = lengths.reduce((sum, length) => sum + length);
  const width = heads * headSize;
  const { shape, values } = random([tokens, 3 * width], 1, limit);
  const isKey = (i: number) => Math.floor(i / width) % 3 === 1;
  return expectSameAsStock(
    { qkv: { shape, values: values.map((value, i) => (isKey(i) ? value + keyShift : value)) } },
    ({ qkv }) => attention(qkv, packSequences(lengths), options),
    ({ qkv }) => stockAttention(qkv, options),
    precision === 'int8' ? expectQuantised : expectClose,
  );
}

async function checkSequencesAreIndependent(precision) {
  const own = random([19, 192], 1);
  const batch = random([94, 192], 2, 50);
  batch.values.set(own.values, 70 * 192);
  const attend = (qkv, lengths) =>
    attention(toTensor(qkv), packSequences(lengths), { heads: 2, precision });
  const together = await evaluate(() => attend(batch, [70, 19, 5]).slice(70, 19));
  expectClose(together, await evaluate(() => attend(own, [19])), 'sequence');
}

const dropout = { rate: 0.2, seed: 0x9abcdef0 };
const CASES: Case[] = [
  { lengths: [1], heads: 1, headSize: 7 },
  { lengths: [5, 1, 18], heads: 3, headSize: 7, dropout },
  { lengths: [33, 2, 67], heads: 2, headSize: 26 },
  { lengths: [33, 2, 67], heads: 2, headSize: 26, dropout, causal: true },
  { lengths: [64, 131, 16, 65], heads: 3, headSize: 32 },
  { lengths: [64, 131, 16, 65], heads: 3, headSize: 32, dropout },
  { lengths: [150, 3], heads: 1, headSize: 32, window: 9 },
  { lengths: [150, 3], heads: 1, headSize: 32, window: 40, causal: true, dropout },
  { lengths: [6], heads: 1, headSize: 32, window: 0 },
  { lengths: [70, 9], heads: 2, headSize: 64, dropout },
];

onEveryDevice(() => {
  test.each(CASES)('f32 %j', check);
  test('scores far past the range of exp', () =>
    check({ lengths: [70], heads: 1, headSize: 32, limit: 12 }));
  test('an f32 sequence does not depend on its batch', () => checkSequencesAreIndependent('f32'));
});

onEveryCpu(() => {
  test.each(CASES)('int8 %j', (options) => check({ ...options, precision: 'int8' }));
  test('int8 on long sequences, whose scores may be in bytes', async () => {
    await check({ lengths: [261, 9], heads: 2, headSize: 32, precision: 'int8' });
    await check({ lengths: [258], heads: 1, headSize: 64, precision: 'int8', keyShift: 5 });
  });
  test('an int8 sequence does not depend on its batch', () => checkSequencesAreIndependent('int8'));
});
