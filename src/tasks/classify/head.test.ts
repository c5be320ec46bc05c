import { expect, test } from 'vitest';
import { toUnitLength } from '../../model/embeddings.ts';
import { Random } from '../../random.ts';
import { argmax } from '../../train/logistic-math.ts';
import { fitHead, fitScaledHead, headLogits } from './head.ts';

/** Three classes, a column each, beside a first column of this size that says nothing. */
function embedded(first: number, seed: number) {
  const random = new Random(seed);
  const row = (label: number) =>
    toUnitLength(
      Float32Array.from({ length: 16 }, (_, i) =>
        i === 0 ? first * (1 + random.uniform()) : random.uniform() - 0.5 + Number(i === label + 1),
      ).map((value, i) => (i === 15 ? value + first : value)),
    );
  const truth = Array.from({ length: 60 }, (_, i) => i % 3);
  return { rows: truth.map(row), truth, names: [0, 1, 2].map(row) };
}

test('a head is fitted through huge columns, as a decoder has', () => {
  const unseen = embedded(100, 1);
  const accuracy = (head) =>
    unseen.rows.filter((row, i) => argmax(headLogits(head, row)) === unseen.truth[i]).length / 60;
  expect(accuracy(fitHead(embedded(100, 0)))).toBeLessThan(0.6);
  expect(accuracy(fitScaledHead(embedded(100, 0), false))).toBeGreaterThan(0.9);
});

test('well spread embeddings, a single one and none are fitted as they are', () => {
  const { rows, truth, names } = embedded(0, 0);
  for (const count of [60, 1, 0]) {
    const some = { rows: rows.slice(0, count), truth: truth.slice(0, count), names };
    expect(fitScaledHead(some, false)).toEqual(fitHead(some, false));
  }
});
