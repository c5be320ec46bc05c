import { expect, test } from 'vitest';
import { Random } from '../../random.ts';
import { plausibleFloor, plausibleLabels } from './conformal.ts';

test.each([
  [9, 0.9, 0.9],
  [19, 0.8, 0.8],
  [25, 0.9, 24 / 26],
  [8, 0.9, 1],
])('a floor from %i cases, for a coverage of %f, covers %f', (count, coverage, expected) => {
  const random = new Random(count);
  const trials = Array.from({ length: 10_000 }, () => {
    const [next, ...seen] = Array.from({ length: count + 1 }, () => random.uniform());
    return next >= plausibleFloor(seen, coverage);
  });
  expect(Math.abs(trials.filter(Boolean).length / trials.length - expected)).toBeLessThan(0.012);
});

test('a set is ranked, keeps ties with its floor, and is never empty', () => {
  expect(plausibleLabels([0.1, 0.6, 0.3], Math.fround(0.3))).toEqual([1, 2]);
  expect(plausibleLabels([0.1, 0.6, 0.3], 0.9)).toEqual([1]);
});
