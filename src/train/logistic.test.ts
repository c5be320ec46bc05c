import { expect, test } from 'vitest';
import { Random } from '../random.ts';
import { calibrate, calibrated, fitTemperature } from './calibration.ts';
import fixture from './fixtures/scikit-learn.json' with { type: 'json' };
import { dot, sigmoid, softmax } from './logistic-math.ts';
import { fitLogistic, type LinearHead } from './logistic.ts';
import { isMultiLabel, probabilitiesOf } from './targets.ts';

function predict({ weight, bias }: LinearHead, row: number[], multiLabel = false) {
  const logits = bias.map((own, label) => own + dot(row, weight.subarray(label * row.length)));
  return [...probabilitiesOf(logits, multiLabel)];
}

test.each(fixture.regressions)('equals scikit-learn: $name', (example) => {
  const { rows, labels, options, probabilities } = example;
  const dense = rows.map((row) => Float32Array.from(row));
  const head = fitLogistic(dense, labels, probabilities[0].length, options);
  expect(rows.flatMap((row) => predict(head, row, isMultiLabel(labels)))).toEqual(
    probabilities.flat().map((p) => expect.closeTo(p, 2)),
  );
});

test('identical rows give even odds, and an absent class gets none', () => {
  const rows = [0, 1, 2].map(() => Float32Array.of(1, 2));
  const head = fitLogistic(rows, [0, 0, 1], 3, { strength: 1 });
  expect(predict(head, [1, 2])).toEqual([0.5, 0.5, 0].map((p) => expect.closeTo(p, 2)));
});

test.each([
  ['800 right of 1,000', 1000, 800, 0.8],
  ['4 right of 4', 4, 4, 5 / 6],
  ['none right', 10, 0, 0.5],
])('the temperature turns %s into a fitting confidence', (_, n, right, confidence) => {
  const labels = Array.from({ length: n }, (_, i) => (i < right ? 0 : 1));
  const multiplier = fitTemperature(Array(n).fill([0.3, -0.2]), labels);
  expect(softmax([0.3, -0.2], multiplier)[0]).toBeCloseTo(confidence, 2);
});

test('with nothing to go on, the temperature changes nothing', () => {
  expect(fitTemperature([], [])).toBe(1);
});

test('independent labels get back their scale and their own base rates', () => {
  const random = new Random(0);
  const offsets = [0.5, -1, -3];
  const logits = Array.from({ length: 4000 }, () =>
    Float32Array.from(offsets, () => 2 * random.uniform() - 1),
  );
  const targets = logits.map((row) =>
    [0, 1, 2].filter((label) => random.uniform() < sigmoid(3 * row[label] + offsets[label])),
  );
  expect([...calibrated(calibrate(logits, targets, 3), Float32Array.of(1, 0, 1))]).toEqual(
    [3.5, -1, 0].map((logit) => expect.closeTo(logit, 0.3)),
  );
});
