import { expect, test } from 'vitest';
import { summarise } from './summary.ts';

test('counts labels, words, duplicates and conflicts', () => {
  expect(
    summarise([
      { id: '1', text: 'Chest pain', label: '__proto__', patient: 'p' },
      { id: '2', text: 'Chest pain\n', label: 'routine', patient: 'p' },
      { id: '3', text: 'Rash', label: 'routine', patient: 'q' },
      { id: '4', text: 'Rash' },
      { id: '5', text: 'a '.repeat(10) },
    ]),
  ).toEqual({
    documents: 5,
    unlabelled: 2,
    patients: 2,
    labels: [
      { label: 'routine', count: 2 },
      { label: '__proto__', count: 1 },
    ],
    words: { min: 1, median: 2, max: 10, total: 16 },
    duplicates: 2,
    conflicts: [{ ids: ['1', '2'], labels: ['__proto__', 'routine'] }],
  });
});

test('no documents give zeros', () => {
  expect(summarise([]).words).toEqual({ min: 0, median: 0, max: 0, total: 0 });
});
