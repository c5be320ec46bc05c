import * as tf from '@tensorflow/tfjs';
import { expect, onTestFinished, test } from 'vitest';
import { testHost } from '#test-host';
import { Random } from '../random.ts';
import { openCpu } from '../tensor/cpu/open.ts';
import { contrastive, samplePairs } from './contrastive.ts';
import type { Target } from './targets.ts';

function draw(targets: Target[], count: number) {
  const stream = samplePairs(targets, new Random(0));
  return Array.from({ length: count }, () => stream.next().value);
}

test('pairs of 100,000 items are by turns alike and unlike, and a rare class gets its share', () => {
  const targets = Array.from({ length: 100_000 }, (_, i) => (i < 2 ? 2 : i % 2));
  const pairs = draw(targets, 600);
  pairs.forEach(({ sides: [a, b], similarity }, i) => {
    expect(a).not.toBe(b);
    expect([similarity, Number(targets[a] === targets[b])]).toEqual([1 - (i % 2), 1 - (i % 2)]);
  });
  expect(pairs.filter(({ sides }) => targets[sides[0]] === 2)).toHaveLength(200);
});

test('with several labels the similarity is their overlap, and a lone item pairs with itself', () => {
  const found = draw([[0], [0, 1], []], 200).map(
    ({ sides, similarity }) => `${sides.toSorted().join('')} ${similarity}`,
  );
  expect([...new Set(found)].sort()).toEqual(['01 0.5', '02 0', '11 1', '12 0', '22 1']);
});

test("a pair's loss is the squared error of its cosine", async () => {
  onTestFinished((await openCpu(testHost, { threads: 1 })).close);
  const angles = [0, 1, 2, 4];
  const embed = (items: readonly number[]) =>
    tf.tensor2d(items.map((i) => [Math.cos(angles[i]), Math.sin(angles[i])]));
  const items = { draw: (i: number) => i, tokens: () => 1, embed };
  const objective = contrastive(items, [0, 0, 1, 1], 6, new Random(0));
  const batch = objective.nextBatch();
  expect(await objective.losses(batch, new Random(0)).array()).toEqual(
    batch.map(({ sides: [a, b], similarity }) =>
      expect.closeTo((Math.cos(angles[a] - angles[b]) - similarity) ** 2, 5),
    ),
  );
});
