import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { LabelledDocument } from '../data/document.ts';
import { folds } from './folds.ts';
import { splitDocuments } from './splits.ts';

function notes(counts: Record<string, number>, perPatient = 1): LabelledDocument[] {
  return Object.entries(counts)
    .flatMap(([label, count]) => Array<string>(count).fill(label))
    .map((label, i) => ({ id: `${i}`, text: `t${i}`, label, patient: `p${(i / perPatient) | 0}` }));
}

function tally(documents: LabelledDocument[]) {
  const counts: Record<string, number> = {};
  for (const { label } of documents) counts[label] = (counts[label] ?? 0) + 1;
  return counts;
}

function expectApart(sides: LabelledDocument[][]) {
  const keys = sides.flatMap((side) => [
    ...new Set(side.flatMap(({ text, patient }) => (patient ? [text, patient] : [text]))),
  ]);
  expect(new Set(keys).size).toBe(keys.length);
}

const tangled = fc
  .array(fc.tuple(fc.nat(900), fc.nat(3), fc.option(fc.nat(200))), { maxLength: 700, size: 'max' })
  .map((rows) =>
    rows.map(([text, label, patient], i) => ({
      id: `${i}`,
      text: `t${text}`,
      label: `l${label}`,
      patient: patient === null ? undefined : `p${patient}`,
    })),
  );

test('patients and identical texts stay on one side, and every label trains', () => {
  const shots = fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(tangled, shots, fc.nat(), (documents, shots, seed) => {
      const { train, validation, test } = splitDocuments(documents, { shots, seed, holdout: 0.3 });
      expectApart([train, validation, test]);
      for (const [label, count] of Object.entries(tally(documents))) {
        if (shots) expect(tally(train)[label]).toBe(Math.min(shots, count));
        else expect(tally(train)[label]).toBeGreaterThan(0);
      }
      if (!shots) expect(train.length + validation.length + test.length).toBe(documents.length);
      const foldOf = folds(documents, 3, seed);
      expectApart([0, 1, 2].map((fold) => documents.filter((_, i) => foldOf[i] === fold)));
    }),
    { seed: 1 },
  );
});

test('the parts are stratified, and follow the seed', () => {
  const documents = notes({ a: 700, b: 250, c: 50 });
  const split = splitDocuments(documents, { seed: 1, holdout: 0.2 });
  expect(tally(split.test)).toEqual({ a: 140, b: 50, c: 10 });
  expect(tally(split.validation)).toEqual({ a: 70, b: 25, c: 5 });
  expect(split.warnings).toEqual([]);
  expect(splitDocuments(documents, { seed: 1, holdout: 0.2 })).toEqual(split);
  expect(splitDocuments(documents, { seed: 2, holdout: 0.2 })).not.toEqual(split);
});

test.each([
  [{ a: 10_000, b: 10_000 }, 0.2, 300, 1000, 0],
  [{ a: 200, b: 200 }, 0.2, 0, 80, 0],
  [{ a: 200, b: 200 }, 0, 0, 0, 0],
  [{ a: 4, b: 4 }, 0.2, 0, 0, 1],
  [{ a: 49, b: 1 }, 0.2, 0, 0, 1],
  [{ a: 29, b: 20, c: 1 }, 0.2, 0, 10, 1],
])('sizes and warnings for %j at %f', (counts, holdout, ...expected) => {
  const { validation, test, warnings } = splitDocuments(notes(counts), { seed: 0, holdout });
  expect([validation.length, test.length, warnings.length]).toEqual(expected);
});

test('shots use no validation, cap the test and name short labels', () => {
  const split = splitDocuments(notes({ a: 616, b: 216, c: 3 }), {
    shots: 16,
    seed: 0,
    holdout: 0.5,
  });
  expect(split.validation).toEqual([]);
  expect(tally(split.test)).toEqual({ a: 195, b: 65 });
  expect(split.warnings[0]).toContain('fewer than 16 notes for c (3)');
});

test('names short labels alike for every seed, so that a sweep says it once', () => {
  const documents = notes({ c: 3, a: 5, d: 4, b: 2 });
  for (const seed of [0, 1, 2, 3]) {
    expect(splitDocuments(documents, { shots: 16, seed, holdout: 0 }).warnings).toEqual([
      'There are fewer than 16 notes for a (5), b (2), c (3), d (4), so all of those are used.',
    ]);
  }
});

test('shots leave patients to test on when each has many notes', () => {
  const documents = notes({ a: 200, b: 200 }, 40);
  const { test } = splitDocuments(documents, { shots: 32, seed: 0, holdout: 0.2 });
  expect(Object.keys(tally(test))).toEqual(['a', 'b']);
});

test('folds are stratified', () => {
  const documents = notes({ a: 40, b: 8 }, 2);
  const foldOf = folds(documents, 4, 0);
  for (const fold of [0, 1, 2, 3]) {
    expect(tally(documents.filter((_, i) => foldOf[i] === fold))).toEqual({ a: 10, b: 2 });
  }
});

test('with shots, the held-out share sets the size of the test', () => {
  const { test } = splitDocuments(notes({ a: 300, b: 100 }), { shots: 4, seed: 0, holdout: 0.1 });
  expect(tally(test)).toEqual({ a: 30, b: 10 });
});

test('a marked test set is taken as it is, and its patients and texts stay out of training', () => {
  const marks = {
    0: 'TEST',
    2: 'test ',
    4: 'Test',
    20: 'test',
    22: 'test',
    24: 'test',
    30: 'train',
  };
  const documents = notes({ a: 20, b: 20 }, 2).map((note, i) => ({
    ...note,
    ...(i in marks && { metadata: { set: marks[i] } }),
    ...(i === 10 && { text: 't0' }),
    ...(i === 24 && { label: undefined }),
  }));
  const split = splitDocuments(documents, { seed: 0, holdout: 0.5, splitColumn: 'set' });
  expect(split.test.map(({ id }) => id)).toEqual(['0', '2', '4', '20', '22']);
  expectApart([split.train, split.test]);
  expect(split.train).toHaveLength(26);
  expect(split.warnings).toEqual([expect.stringContaining('Left 8 labelled notes out')]);

  const unmarked = splitDocuments(documents, { seed: 0, holdout: 0.5, splitColumn: '__proto__' });
  expect(unmarked).toMatchObject({ test: [], warnings: [expect.stringContaining('no scores')] });
});

test('sets of labels keep their proportions, and shots reach every label', () => {
  const documents = Array.from({ length: 300 }, (_, i) => ({
    id: `${i}`,
    text: `t${i}`,
    labels: [2, 3, 15].filter((every) => i % every === 0).map(String),
  }));
  const count = (part: typeof documents) => [
    ...['2', '3', '15'].map((label) => part.filter(({ labels }) => labels.includes(label)).length),
    part.filter(({ labels }) => labels.length === 0).length,
  ];
  const held = splitDocuments(documents, { seed: 0, holdout: 0.2 }).test;
  expect(count(held)).toEqual([30, 20, 4, 20].map((n) => expect.closeTo(n, -0.5)));
  const { train } = splitDocuments(documents, { seed: 0, holdout: 0.2, shots: 5 });
  expect(Math.min(...count(train))).toBe(5);
  expect(train.length).toBeLessThanOrEqual(20);
});
