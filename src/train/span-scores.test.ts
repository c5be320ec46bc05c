import fc from 'fast-check';
import { expect, test } from 'vitest';
import seqeval from './fixtures/seqeval.json';
import { pairSpans, scoreSpans } from './span-scores.ts';

const spans = (listed: string) =>
  (listed.match(/\S+/g) ?? []).map((span) => {
    const [label, start, end] = span.split(',');
    return { label, start: Number(start), end: Number(end) };
  });

test("strict scores are seqeval's", () => {
  const { strict, perLabel, microF1, macroF1 } = scoreSpans(
    seqeval.truth.map((own, i) => ({ truth: spans(own), predicted: spans(seqeval.predicted[i]) })),
  );
  expect(Object.keys(perLabel).sort()).toEqual(['a', 'b', 'c', 'd']);
  for (const [name, ours] of Object.entries({ ...perLabel, 'micro avg': strict })) {
    const { precision, recall, 'f1-score': f1, support } = seqeval.report[name];
    expect([ours.precision, ours.recall, ours.f1, ours.support]).toEqual(
      [precision, recall, f1, support].map((value) => expect.closeTo(value, 12)),
    );
  }
  expect(microF1).toBeCloseTo(seqeval.report['micro avg']['f1-score'], 12);
  expect(macroF1).toBeCloseTo(seqeval.report['macro avg']['f1-score'], 12);
});

test('an overlap needs the same label, and a span is credited once', () => {
  const truth = spans('a,0,4 a,5,9 a,20,25 a,20,25 b,30,35 a,40,45');
  const predicted = spans('a,0,9 a,20,25 a,30,35 a,45,50');
  const { strict, overlap } = scoreSpans([{ truth, predicted }]);
  expect(strict).toMatchObject({ support: 5, predicted: 4, correct: 1 });
  expect(overlap).toMatchObject({ support: 5, predicted: 4, correct: 2 });
});

test('pairing accounts for every span, and leaves no two that could pair', () => {
  const span = fc
    .tuple(fc.constantFrom('a', 'b'), fc.nat(30), fc.nat(12))
    .map(([label, start, more]) => ({ label, start, end: start + 1 + more }));
  const some = fc.uniqueArray(span, { selector: (own) => JSON.stringify(own) });
  const meet = (a, b) => a.label === b.label && a.start < b.end && b.start < a.end;
  const property = fc.property(some, some, (truth, predicted) => {
    const { exact, overlapping, missed, spurious } = pairSpans(truth, predicted);
    const pairs = [...exact, ...overlapping];
    expect(new Set([...pairs.map(([own]) => own), ...missed])).toEqual(new Set(truth));
    expect(pairs.length + spurious.length).toBe(predicted.length);
    expect(pairs.every(([a, b]) => meet(a, b))).toBe(true);
    expect(missed.some((a) => spurious.some((b) => meet(a, b)))).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

test("intervals resample patients, so one patient's notes say less than many patients'", () => {
  const width = (patients: number) => {
    const { f1, intervals } = scoreSpans(
      Array.from({ length: 200 }, (_, i) => ({
        truth: spans('a,0,1'),
        predicted: spans(i % 2 ? 'a,0,1' : 'a,2,3'),
        patient: String(i % patients),
      })),
    ).strict;
    expect(f1).toBe(0.5);
    return intervals.f1.high - intervals.f1.low;
  };
  expect(width(200)).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / 200), 1);
  expect(width(8)).toBeGreaterThan(0.5);
  expect(width(1)).toBeGreaterThan(0.5);
});
