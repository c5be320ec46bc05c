import { expect, test } from 'vitest';
import type { Document } from '../data/document.ts';
import { splitAtRandom } from './splits-random.ts';

const isMarked = ({ spans }: Document) => spans !== undefined;
const notes: Document[] = Array.from({ length: 120 }, (_, i) => ({
  id: String(i),
  text: `note ${i}`,
  patient: `p${i % 50}`,
  ...(i < 100 && { spans: [] }),
  ...(i < 4 && { metadata: { side: 'test' } }),
}));
const patientsOf = (part: Document[]) => new Set(part.map(({ patient }) => patient));

test.each([0, 1, 2])('parts the marked notes by patient, with seed %i', (seed) => {
  const { train, validation, test, warnings } = splitAtRandom(
    notes,
    { seed, holdout: 0.2 },
    isMarked,
  );
  expect([train, validation, test].map(({ length }) => length)).toEqual([70, 10, 20]);
  expect([train, validation, test].map((part) => patientsOf(part).size)).toEqual([35, 5, 10]);
  expect(warnings).toEqual([]);
});

test('draws so many notes, and scores on the same test set', () => {
  const whole = splitAtRandom(notes, { seed: 3, holdout: 0.2 }, isMarked);
  const few = splitAtRandom(notes, { seed: 3, holdout: 0.2, shots: 7 }, isMarked);
  expect([few.train.length, few.validation, few.test]).toEqual([7, [], whole.test]);
  expect(splitAtRandom(notes, { seed: 3, holdout: 0.2, shots: 90 }, isMarked).warnings).toEqual([
    'Only 80 notes could be trained on, not 90.',
  ]);
});

test('keeps the patients of a marked test set out of training', () => {
  const split = splitAtRandom(notes, { seed: 0, holdout: 0.2, splitColumn: 'side' }, isMarked);
  expect(split.test).toEqual(notes.slice(0, 4));
  expect(split.train.length + split.validation.length).toBe(92);
  expect(split.warnings).toEqual([expect.stringContaining('Left 4 labelled notes out')]);
});

test('trains on a lone patient, and says that there are no scores', () => {
  const alone = notes.slice(0, 6).map((note) => ({ ...note, patient: 'p' }));
  const { train, warnings } = splitAtRandom(alone, { seed: 0, holdout: 0.5 }, isMarked);
  expect([train, warnings]).toEqual([alone, [expect.stringContaining('no scores')]]);
});
