import { expect, test } from 'vitest';
import { readCurve } from './curve.ts';

const curve = (scores: number[], reach: number) =>
  scores.map((score, i) => ({
    examples: 50 * (i + 1),
    score,
    low: score - reach,
    high: score + reach,
  }));

test.each([
  ['rising', [0.5, 0.6, 0.68, 0.72], 0.05],
  ['unclear', [0.5, 0.6, 0.68, 0.72], 0.2],
  ['level', [0.6, 0.8, 0.79, 0.81], 0.03],
  ['unclear', [0.6, 0.8, 0.79, 0.81], 0.1],
  ['unclear', [0.6, 0.8, 0.75, 0.7], 0.03],
  ['top', [0.6, 0.8, 0.9, 0.98], 0.02],
])('is %s for %j within %d', (trend, scores, reach) => {
  expect(readCurve(curve(scores, reach))).toMatchObject({
    trend,
    from: { examples: 100 },
    to: { examples: 200 },
  });
});

test('one point has no trend', () => {
  expect(readCurve(curve([0.5], 0.1))).toBeUndefined();
});
