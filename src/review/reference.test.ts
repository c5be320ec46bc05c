import { describe, expect, test } from 'vitest';
import { scoreClasses } from '../train/metrics.ts';
import { toAnswers } from './answers.ts';
import { calibrate } from './calibration.ts';
import { fisherLower, signFlip } from './chance.ts';
import expected from './fixtures/scipy.json';
import { countAnswers } from './mix-ups.ts';
import { countRight, shareOf } from './share.ts';
import { answersOf, notesOf, readingsOf, rightOf } from './testing/answers.ts';

describe('as SciPy has it', () => {
  test.each(expected.fisher)("Fisher's test of $group", ({ group, rest, p }) => {
    expect(fisherLower(group, rest) / p).toBeCloseTo(1, 8);
  });

  test.each(expected.mcnemar)("McNemar's test of $first to $second", ({ first, second, p }) => {
    expect(signFlip([...Array(first).fill(1), ...Array(second).fill(-1), 0])).toBeCloseTo(p, 10);
  });

  test.each(expected.flips)('the permutation test of $differences', ({ differences, p }) => {
    expect(signFlip(differences)).toBeCloseTo(p, 10);
  });

  test.each(expected.wilson)(
    "$right of $n is near Wilson's interval",
    ({ right, n, low, high }) => {
      const share = shareOf(answersOf(rightOf(right, n)));
      // A bootstrap moves in steps of one note.
      const tolerance = right === 0 || right === n ? 1e-6 : 0.005 + 1.5 / n;
      expect(Math.abs(share.low - low)).toBeLessThan(tolerance);
      expect(Math.abs(share.high - high)).toBeLessThan(tolerance);
    },
  );
});

describe.each([
  ['one label', expected.oneLabel, false],
  ['several labels', expected.severalLabels, true],
])('with %s', (_, { truth, probabilities, counts, bands }, multiLabel) => {
  const labels = probabilities[0].map((_, i) => String(i));
  const model = { labels, multiLabel };
  const notes = notesOf(
    truth.map((own) => (multiLabel ? { labels: own.map(String) } : { label: String(own[0]) })),
  );
  const answers = toAnswers(readingsOf(probabilities), notes, model);

  test("the counts are scikit-learn's", () => {
    const { byLabel, confusion } = countAnswers(answers, model);
    expect(multiLabel ? byLabel : confusion?.counts).toMatchObject(counts);
    if (multiLabel) expect(countRight(answers)).toBe(expected.severalLabels.right);
  });

  test("the calibration bands are SciPy's", () => {
    const { bands: ours, error, flagged, unflagged } = calibrate(answers, model);
    expect(ours).toMatchObject(
      bands.map((band) => ({ ...band, said: expect.closeTo(band.said, 9) })),
    );
    const claims = bands.reduce((sum, { n }) => sum + n, 0);
    const gaps = bands.map(({ n, right, said }) => (n / claims) * Math.abs(right / n - said));
    expect(error).toBeCloseTo(
      gaps.reduce((a, b) => a + b),
      9,
    );
    expect(flagged.n + unflagged.n).toBe(notes.length);
    expect(flagged.right / flagged.n).toBeLessThan(unflagged.right / unflagged.n);
  });
});

test("a share has the interval of the run's own accuracy, patients included", () => {
  const answers = answersOf(rightOf(45, 60), (i) => Math.floor(i / 3));
  const { intervals } = scoreClasses({
    labels: ['a', 'b'],
    truth: answers.map(() => 'a'),
    probabilities: answers.map(({ probabilities }) => probabilities),
    groups: answers.map(({ patient }) => String(patient)),
  });
  expect(shareOf(answers)).toEqual({ n: 60, right: 45, ...intervals.accuracy });
});
