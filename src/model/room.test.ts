import { expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { openCpu } from '../tensor/cpu/open.ts';
import { deviceRoom } from '../tensor/room.ts';
import { openWebGpu } from '../tensor/webgpu/open.ts';
import { readConfig } from './config.ts';
import tiny from './fixtures/tiny-bert/config.json';
import { checkRoom } from './room.ts';

const configWith = (changes: object) => readConfig(JSON.stringify({ ...tiny, ...changes }), 'big');

test('on the CPU, what fits depends on how a weight is kept', async () => {
  onTestFinished((await openCpu(testHost, { threads: 1, relaxed: false })).close);
  const layers = (count: number) =>
    configWith({
      hidden_size: 2048,
      intermediate_size: 8192,
      num_attention_heads: 16,
      num_hidden_layers: count,
    });
  checkRoom('big', layers(21), deviceRoom('f32'));
  expect(() => checkRoom('big', layers(22), deviceRoom('f32'))).toThrow(
    'big needs 4.2 GiB for its layers, and the CPU back end has 4 GiB; choose int8 precision or',
  );
  checkRoom('big', layers(42), deviceRoom('int8'));
  expect(() => checkRoom('big', layers(43), deviceRoom('int8'))).toThrow('choose a smaller model');
});

test('a gate and grouped queries count at their own sizes', () => {
  // Llama 3.2 3B, whose layers hold 2.82 billion weights.
  const sizes = { hidden_size: 3072, intermediate_size: 8192, num_hidden_layers: 28 };
  const heads = { num_attention_heads: 24, num_key_value_heads: 8 };
  const config = configWith({ model_type: 'llama', ...sizes, ...heads });
  checkRoom('big', config, { kind: 'cpu', bytesPerWeight: 1 });
  expect(() => checkRoom('big', config, { kind: 'cpu', bytesPerWeight: 4 })).toThrow('10.5 GiB');
  expect(() => checkRoom('big', config, { kind: 'webgpu', bufferBytes: 2 ** 27 })).toThrow(
    '192 MiB',
  );
});

test('on a graphics card, the largest tensor must fit a buffer', () => {
  const room = { kind: 'webgpu', bufferBytes: 128 * 2 ** 20 } as const;
  const words = (count: number) => configWith({ hidden_size: 768, vocab_size: count });
  checkRoom('big', words(30_522), room);
  expect(() => checkRoom('big', words(119_547), room)).toThrow(
    'big needs a buffer of 351 MiB, and this graphics card allows 128 MiB',
  );
});

test("webgpu: the limit is the open device's", async () => {
  onTestFinished((await openWebGpu(testHost, { allowSoftware: true }))!.close);
  checkRoom('big', configWith({}), deviceRoom('f32'));
  expect(() => checkRoom('big', configWith({ vocab_size: 1e12 }), deviceRoom('f32'))).toThrow(
    'this graphics card allows',
  );
});
