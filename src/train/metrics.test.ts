import { describe, expect, test } from 'vitest';
import { Random } from '../random.ts';
import fixture from './fixtures/scikit-learn.json' with { type: 'json' };
import { argmax, macroF1, scoreClasses, softmax } from './metrics.ts';

const labels = ['a', 'b'];

/** Alternating labels, answered rightly where `isRight` says. */
function answers(n: number, isRight: (i: number) => boolean) {
  const truth = Array.from({ length: n }, (_, i) => labels[i % 2]);
  const probabilities = truth.map((_, i) => (isRight(i) === (i % 2 === 0) ? [1, 0] : [0, 1]));
  return { labels, truth, probabilities };
}

test.each(fixture.scores)(
  'equals scikit-learn: $name',
  ({ input, overall, perLabel, confusion }) => {
    const scores = scoreClasses(input);
    for (const [name, value] of Object.entries(overall)) {
      expect(scores[name], name).toBeCloseTo(value, 12);
      expect(scores.intervals[name].low).toBeLessThan(value);
      expect(scores.intervals[name].high).toBeGreaterThanOrEqual(value);
    }
    for (const [name, values] of Object.entries(perLabel)) {
      const ours = confusion.labels.map((label) => scores.perLabel[label][name]);
      expect(ours).toEqual(values.map((value) => expect.closeTo(value, 12)));
    }
    expect(scores.confusion).toEqual(confusion);
    const truth = input.truth.map((label) => confusion.labels.indexOf(label));
    expect(macroF1(truth, input.probabilities.map(argmax), 9)).toBeCloseTo(overall.macroF1, 12);
  },
);

test.each(fixture.labelSets)(
  'equals scikit-learn on sets of labels: $name',
  ({ input, overall, perLabel }) => {
    const scores = scoreClasses(input);
    for (const [name, value] of Object.entries(overall)) {
      expect(scores[name], name).toBeCloseTo(value, 12);
      expect(scores.intervals[name].low).toBeLessThan(value);
      expect(scores.intervals[name].high).toBeGreaterThan(value);
    }
    for (const [name, values] of Object.entries(perLabel)) {
      const ours = Object.values(scores.perLabel).map((own) => own[name]);
      expect(ours).toEqual(values.map((value) => expect.closeTo(value, 12)));
    }
    expect(scores).not.toHaveProperty('confusion');
  },
);

test('any label name is safe, and undefined scores survive JSON', () => {
  const scores = scoreClasses({
    labels: ['__proto__', 'constructor'],
    truth: ['__proto__'],
    probabilities: [[1, 0]],
  });
  expect(Object.keys(scores.perLabel)).toEqual(['__proto__', 'constructor']);
  expect(scores).not.toHaveProperty('rocAuc');
  expect(JSON.stringify(scores)).not.toContain('null');
});

test('refuses no documents, and a column of identifiers', () => {
  expect(() => scoreClasses(answers(0, () => true))).toThrow(/no labelled notes/);
  const input = answers(1001, () => true);
  const truth = input.truth.map((_, i) => `id${i}`);
  expect(() => scoreClasses({ ...input, truth })).toThrow(/over 1000 labels/);
});

test('softmax does not overflow', () => {
  expect([...softmax([1000, 1000, 0])]).toEqual([0.5, 0.5, 0]);
});

describe('intervals', () => {
  test("six right out of six gives Wilson's interval", () => {
    for (const { low, high } of Object.values(scoreClasses(answers(6, () => true)).intervals)) {
      expect([low, high]).toEqual([expect.closeTo(0.6097, 3), 1]);
    }
  });

  test('one right answer on a rare label leaves a macro score in doubt', () => {
    const truth = ['b', ...Array(99).fill('a')];
    const probabilities = truth.map((label) => (label === 'a' ? [1, 0] : [0, 1]));
    const { intervals } = scoreClasses({ labels, truth, probabilities });
    expect(intervals.accuracy.low).toBeGreaterThan(0.95);
    expect(intervals.balancedAccuracy.low).toBeLessThan(0.6);
  });

  test.each([400, 20_000])('have the binomial width on %i documents', (n) => {
    const { intervals } = scoreClasses(answers(n, (i) => i % 10 < 8));
    for (const { low, high } of [intervals.accuracy, intervals.rocAuc!]) {
      expect((high - low) / (2 * 1.96 * Math.sqrt(0.16 / n))).toBeCloseTo(1, 0.5);
    }
  });

  test('resample patients rather than their notes', () => {
    const input = answers(1000, (i) => i < 800);
    const groups = input.truth.map((_, i) => `p${Math.floor(i / 20)}`);
    const { low, high } = scoreClasses({ ...input, groups }).intervals.accuracy;
    expect(high - low).toBeCloseTo(2 * 1.96 * Math.sqrt(0.16 / 50), 1.5);
  });

  test('cover the true accuracy on small samples', () => {
    const random = new Random(1);
    const covered = Array.from({ length: 200 }, () => {
      const { low, high } = scoreClasses(answers(15, () => random.uniform() < 0.9)).intervals
        .accuracy;
      return low <= 0.9 && 0.9 <= high;
    });
    expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(190);
  });
});
