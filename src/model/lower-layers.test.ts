import * as tf from '@tensorflow/tfjs';
import { beforeAll, expect, test, vi } from 'vitest';
import { testHost } from '#test-host';
import { kernels } from '../tensor/kernels.ts';
import { openCpu } from '../tensor/cpu/open.ts';
import { encode } from './encoder.ts';
import { LowerLayers } from './lower-layers.ts';
import { tinyCheckpoint } from './testing/fixtures.ts';

beforeAll(async () => (await openCpu(testHost, { threads: 1 })).close);

const [a, b, c] = [[10, 11, 12], [20, 21], [30]].map((ids) => Int32Array.from(ids));

test.each([
  ['with room for two windows', undefined, true],
  ['with room for one', 5 * 4, false],
])('%s, kept states give the same output, and are computed once', async (_, bytes, keepsBoth) => {
  const checkpoint = await tinyCheckpoint();
  const { layers, width } = checkpoint.config;
  const encoder = { checkpoint, adapter: { tensors: {}, peftConfig: {}, lowestLayer: layers - 1 } };
  const read = (states: tf.Tensor) => states.data().finally(() => states.dispose());
  const before = tf.memory().numTensors;
  const lower = new LowerLayers(encoder, [a, b], bytes && bytes * width);
  for (const windows of [[c], [a, c, a], [c, b, a], [b]]) {
    expect(await read(lower.encode(windows))).toEqual(await read(encode(encoder, windows)));
  }
  const attention = vi.spyOn(kernels(), 'attention');
  await read(lower.encode([b, a]));
  expect(attention).toHaveBeenCalledTimes(keepsBoth ? 1 : layers);
  attention.mockRestore();
  lower.dispose();
  expect(tf.memory().numTensors).toBe(before);
});
