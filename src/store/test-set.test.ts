import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withSplitColumn, withTestSet } from './test-set.ts';

const notes = (length: number, label: (i: number) => string | undefined = () => undefined) =>
  Array.from({ length }, (_, i) => ({ id: `${i}`, text: `t${i}`, label: label(i) }));

test.each([
  [12, 0],
  [25, 5],
  [200, 40],
  [20_000, 1000],
])('of %i notes with no label, %i are drawn', (length, drawn) => {
  expect(withTestSet(notes(length), []).filter(({ test }) => test)).toHaveLength(drawn);
});

test('each label keeps its share, and so do the unlabelled', () => {
  const all = notes(200, (i) => (i < 20 ? 'rare' : i < 100 ? 'common' : undefined));
  const drawn = withTestSet(all, []).filter(({ test }) => test);
  const counts = ['rare', 'common', undefined].map((each) => drawn.filter((n) => n.label === each));
  expect(counts.map(({ length }) => length)).toEqual([4, 16, 20]);
});

test('a later file fills the test set only up to its limit', () => {
  const earlier = withTestSet(notes(4900), []);
  const later = withTestSet(notes(6000).slice(4900), earlier);
  expect(later.filter(({ test }) => test)).toHaveLength(20);
});

test('patients and texts stay on one side, and the split column brings the sides back', () => {
  const rows = fc.array(fc.tuple(fc.nat(2000), fc.nat(150)), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(rows, (rows) => {
      const all = rows.map(([text, patient]) => ({
        id: '',
        text: `t${text}`,
        patient: `p${patient}`,
      }));
      const first = withTestSet(all, []);
      const visits = all.map((note, i) => ({ ...note, text: `visit ${i}` }));
      const sides = new Map<string, boolean>();
      for (const { text, patient, test } of [...first, ...withTestSet(visits, first)]) {
        for (const key of [text, patient!]) {
          expect(sides.get(key) ?? test).toBe(test);
          sides.set(key, test);
        }
      }
      const reversed = first.toReversed();
      expect(withTestSet(reversed.map(withSplitColumn), [])).toEqual(reversed);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('marked pairs from one document stay on one side', () => {
  const spans = [0, 2].map((start) => ({ start, end: start + 1, label: 'drug' }));
  const pairs = Array.from({ length: 100 }, (_, i) => ({
    ...{ id: String(i), text: `a b ${i}`, label: i % 3 ? 'none' : 'effect', spans },
    metadata: { document: String(i % 20) },
  }));
  const notes = withTestSet(pairs, []);
  expect(notes.some((note) => note.test)).toBe(true);
  expect(new Set(notes.map((note) => `${note.metadata!.document} ${note.test}`)).size).toBe(20);
  expect(notes.filter((note) => 'patient' in note)).toEqual([]);
});
