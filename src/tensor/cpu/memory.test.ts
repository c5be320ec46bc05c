import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { embed } from '../ops/embed.ts';
import { onEveryCpu } from '../testing/devices.ts';
import { Heap } from './heap.ts';

test('blocks never overlap, and freeing them all leaves one gap', () => {
  const heap = new Heap();
  const first = heap.allocate(1);
  heap.free(first);
  const moves = fc.array(
    fc.record({ size: fc.nat(5000), free: fc.option(fc.nat(), { freq: 2 }) }),
    { size: 'large' },
  );
  const property = fc.property(moves, (sequence) => {
    const live: { start: number; end: number }[] = [];
    for (const { size, free } of sequence) {
      const start = heap.allocate(size);
      expect(live.some((block) => start < block.end && block.start < start + size)).toBe(false);
      live.push({ start, end: start + size });
      if (free !== null) heap.free(live.splice(free % live.length, 1)[0].start);
    }
    for (const { start } of live) heap.free(start);
    expect(heap.allocate(1_000_000)).toBe(first);
    heap.free(first);
  });
  fc.assert(property, { seed: 1 });
});

test('asking for more than there can be is a clear error', () => {
  expect(() => new Heap().allocate(5 * 2 ** 30)).toThrow(/choose a smaller model/);
});

onEveryCpu(() => {
  const fused = (values: number[]) =>
    tf.tidy(() => embed(tf.tensor2d([values]), tf.tensor1d([0, 0], 'int32')));

  test('what was read or sliced outlives the tensor that it came from', async () => {
    const source = fused([1, 2, 3]);
    const [values, row] = [await source.data(), tf.slice(source, [1, 0], [1, 3])];
    source.dispose();
    tf.dispose(Array.from({ length: 8 }, () => fused([7, 8, 9])));
    expect([[...values], [...(await row.data())]]).toEqual([
      [1, 2, 3, 1, 2, 3],
      [1, 2, 3],
    ]);
  });

  test('tensors and threads survive growth of the memory', async () => {
    const early = fused([1, 2, 3]);
    const ids = tf.tensor1d(new Int32Array(4_000_000), 'int32');
    expect([...(await embed(early, ids).data()).slice(-3)]).toEqual([1, 2, 3]);
    expect([...(await tf.neg(early).data())]).toEqual([-1, -2, -3, -1, -2, -3]);
  });
});
