import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import type { Run } from '../kernels.ts';
import { differentiate } from '../tape.ts';
import {
  evaluate,
  expectClose,
  expectQuantised,
  expectSameAsStock,
  onStockBackend,
  random,
  toTensor,
  type Values,
} from '../testing/compare.ts';
import { onEveryCpu, onEveryDevice } from '../testing/devices.ts';
import { splitRows, stockDropout, tabulate } from '../testing/stock.ts';
import { attention, type AttentionOptions } from './attention.ts';
import { KeyValueCache } from './key-value-cache.ts';
import { endToEnd, packSequences } from './sequences.ts';

interface Case extends Omit<AttentionOptions, 'bias' | 'prefix' | 'global'> {
  lengths: number[];
  headSize: number;
  limit?: number;
  /** Added to every key, which changes no output. */
  keyShift?: number;
  /** The reach of a bias. */
  reach?: number;
  /** The rows of a prefix. */
  virtual?: number;
  globalTokens?: number;
}

const biasOf = ({ heads, reach = 0 }: Case) => random([heads, 2 * reach + 1], 5, 2);

function stockAttention(qkv, prefix, options: Case) {
  const { lengths, heads, keyHeads = heads, headSize, causal, window = Infinity } = options;
  const { dropout, reach = 0, virtual = 0, globalTokens = 0 } = options;
  const bias = biasOf(options).values;
  const anchors = virtual + globalTokens;
  let end = 0;
  const sequences = splitRows(qkv, lengths).map((rows, s) => {
    const [start, length] = [end, lengths[s]];
    end += length;
    const [queries, own] = tf.split(rows, [heads * headSize, -1], 1);
    const parts = tf.split(prefix ? tf.concat([prefix, own]) : own, 2 * keyHeads, 1);
    const outputs = Array.from({ length: heads }, (_, head) => {
      const added = tabulate(length, virtual + length, (query, key) => {
        const ahead = key - virtual - query;
        if ((key >= anchors && Math.abs(ahead) > window) || (causal && ahead > 0)) return -1e9;
        const column = reach + Math.max(-reach, Math.min(ahead, reach));
        return reach && bias[head * (2 * reach + 1) + column];
      });
      const keyHead = Math.floor((head * keyHeads) / heads);
      const scores = queries
        .slice([0, head * headSize], [-1, headSize])
        .matMul(parts[keyHead], false, true);
      const probabilities = scores.div(Math.sqrt(headSize)).add(added).softmax();
      const kept = stockDropout(probabilities, dropout, (row) => (start + row) * heads + head);
      return kept.matMul(parts[keyHeads + keyHead]);
    });
    return tf.concat(outputs, 1);
  });
  return tf.concat(sequences);
}

function stockLongformer({ qkv, global, prefix }: Record<string, tf.Tensor>, options: Case) {
  const local = stockAttention(qkv, prefix, options);
  const whole = stockAttention(global, prefix, { ...options, window: Infinity });
  const firsts = endToEnd(options.lengths).flatMap(({ start, length }) =>
    Array.from({ length: Math.min(length, options.globalTokens!) }, (_, i) => start + i),
  );
  const isFirst = tabulate(qkv.shape[0], 1, (token) => +firsts.includes(token));
  return whole.mul(isFirst).add(local.mul(tf.sub(1, isFirst)));
}

function inputsOf(options: Case) {
  const { lengths, heads, keyHeads = heads, headSize, limit = 2, keyShift = 0, virtual } = options;
  const tokens = lengths.reduce((sum, length) => sum + length);
  const { shape, values } = random([tokens, (heads + 2 * keyHeads) * headSize], 1, limit);
  const isKey = (i: number) => Math.floor(((i % shape[1]) / headSize - heads) / keyHeads) === 0;
  return {
    qkv: { shape, values: values.map((value, i) => (isKey(i) ? value + keyShift : value)) },
    ...(virtual && { prefix: random([virtual, 2 * keyHeads * headSize], 2, limit) }),
    ...(options.globalTokens && { global: random(shape, 3, limit) }),
  };
}

function check(options: Case) {
  return expectSameAsStock(
    inputsOf(options) as Record<string, Values>,
    ({ qkv, prefix, global }) =>
      attention(qkv, packSequences(options.lengths), {
        ...options,
        prefix,
        global,
        bias: options.reach ? toTensor(biasOf(options)) : undefined,
      }),
    (inputs) =>
      options.globalTokens
        ? stockLongformer(inputs, options)
        : stockAttention(inputs.qkv, inputs.prefix, options),
    options.precision === 'int8' ? expectQuantised : expectClose,
  );
}

/** Feeds three sequences to a cache in pieces, and compares every piece with one whole pass. */
async function checkCache(settings: Partial<Case>) {
  const options = {
    lengths: [75, 9, 75],
    heads: 4,
    keyHeads: 2,
    headSize: 8,
    causal: true,
    ...settings,
  };
  const inputs = inputsOf(options);
  // After the second piece one sequence ends, one forks, and the last piece outgrows the room.
  const pieces = [
    { sequences: [0, 1, 2], lengths: [3, 8, 1] },
    { sequences: [0, 1, 2], lengths: [1, 1, 2] },
    { sequences: [2, 0, 0], lengths: [1, 1, 2], select: true },
    { sequences: [2, 0, 0], lengths: [1, 1, 1] },
    { sequences: [2, 0, 0], lengths: [70, 2, 1] },
  ];
  const before = tf.memory().numTensors;
  const cache = new KeyValueCache();
  const prefix = () => (inputs.prefix ? toTensor(inputs.prefix) : undefined);
  const whole = await onStockBackend(() =>
    evaluate(() => stockAttention(toTensor(inputs.qkv), prefix(), options)),
  );
  const rowsOf = ({ shape: [, width], values }: Values, runs: Run[]) => {
    const taken = runs.flatMap(({ start, length }) => [
      ...values.subarray(start * width, (start + length) * width),
    ]);
    return { shape: [taken.length / width, width], values: Float32Array.from(taken) };
  };
  let done = [0, 0, 0];
  for (const { sequences, lengths, select } of pieces) {
    if (select) {
      cache.select(sequences);
      done = sequences.map((s) => done[s]);
    }
    const runs = sequences.map((s, i) => ({
      start: endToEnd(options.lengths)[s].start + done[i],
      length: lengths[i],
    }));
    const piece = await evaluate(() =>
      attention(toTensor(rowsOf(inputs.qkv, runs)), packSequences(lengths), {
        ...options,
        prefix: prefix(),
        cache,
      }),
    );
    (options.precision ? expectQuantised : expectClose)(piece, rowsOf(whole, runs), lengths.join());
    done = done.map((length, i) => length + lengths[i]);
    expect(cache.lengths).toEqual(done.map((length) => length + (options.virtual ?? 0)));
  }
  cache.dispose();
  expect(tf.memory().numTensors).toBe(before);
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
  { lengths: [35, 1, 6], heads: 6, keyHeads: 2, headSize: 7, causal: true, virtual: 3, dropout },
  { lengths: [41, 3], heads: 2, headSize: 8, reach: 5, dropout },
  { lengths: [110, 2], heads: 1, headSize: 8, window: 6, virtual: 5, dropout },
  { lengths: [90, 1, 7], heads: 2, headSize: 8, window: 4, globalTokens: 5 },
  { lengths: [80, 2], heads: 1, headSize: 8, window: 4, globalTokens: 1, virtual: 2, dropout },
];

onEveryDevice(() => {
  test.each(CASES)('f32 %j', check);
  test('scores far past the range of exp', () =>
    check({ lengths: [70], heads: 1, headSize: 32, limit: 12 }));
  test.each([{}, { virtual: 3, window: 5 }])('a cache: %j', checkCache);
  test('an f32 sequence does not depend on its batch', () => checkSequencesAreIndependent('f32'));
});

onEveryCpu(() => {
  test.each(CASES)('int8 %j', (options) => check({ ...options, precision: 'int8' }));
  test('int8 on long sequences, whose scores may be in bytes', async () => {
    await check({ lengths: [261, 9], heads: 2, headSize: 32, precision: 'int8' });
    await check({ lengths: [258], heads: 1, headSize: 64, precision: 'int8', keyShift: 5 });
  });
  test('a cache refuses other sequences than it holds, and a gradient', () => {
    const cache = new KeyValueCache();
    onTestFinished(() => cache.dispose());
    const attend = (qkv, lengths) => attention(qkv, packSequences(lengths), { heads: 1, cache });
    tf.tidy(() => {
      const qkv = toTensor(random([2, 12], 1));
      attend(qkv, [1, 1]);
      expect(() => attend(qkv, [2])).toThrow('holds 2 sequences, not 1');
      expect(() => differentiate(() => attend(qkv, [1, 1]).sum(), [qkv])).toThrow('gradient');
    });
    expect(cache.lengths).toEqual([1, 1]);
  });
  test('an int8 cache', () => checkCache({ precision: 'int8' }));
  test('an int8 sequence does not depend on its batch', () => checkSequencesAreIndependent('int8'));
});
