import { expect, test } from 'vitest';
import { findSuspects, type Decision } from './suspects.ts';
import { notesOf, readingsOf } from './testing/answers.ts';

const LABELS = ['a', 'b', '__proto__'];
const ROWS = [
  [0.2, 0.7, 0.1],
  [0.05, 0.05, 0.9],
  [0.4, 0.5, 0.1],
  [0.8, 0.1, 0.1],
];

function find(fields: object[], decisions: Decision[] = [], multiLabel = false) {
  const model = { labels: LABELS, multiLabel };
  return findSuspects({
    run: 'r',
    model,
    readings: readingsOf(ROWS),
    notes: notesOf(fields),
    decisions,
  });
}
const labelled = (...labels: (string | undefined)[]) => labels.map((label) => ({ label }));

test('ranks strong disputes, and passes over close calls', () => {
  expect(find(labelled('a', 'a', 'a', 'a'))).toMatchObject([
    { position: 1, labels: ['a'], suggested: ['__proto__'] },
    { position: 0, labels: ['a'], suggested: ['b'] },
  ]);
});

test('a label too rare to learn comes last, however disputed', () => {
  const notes = notesOf(labelled('b', 'a', 'a', 'a', 'a', 'a'));
  const readings = readingsOf([[0.99, 0.01], [0.3, 0.7], ...Array(4).fill([0.9, 0.1])]);
  const model = { labels: ['a', 'b'], multiLabel: false };
  expect(findSuspects({ run: 'r', model, readings, notes, decisions: [] })).toMatchObject([
    { position: 1, rare: false },
    { position: 0, rare: true },
  ]);
});

test('never raises a test note', () => {
  const notes = labelled('a', 'a', 'a', 'a').map((note) => ({ ...note, test: true }));
  expect(find(notes)).toEqual([]);
});

test('follows labels that were corrected, removed, made up or spoiled since the run', () => {
  expect(find(labelled('b', undefined, 'new', 'b'))).toMatchObject([{ position: 3 }]);
});

test('a decision keeps its place in its run, is hidden in others, and lapses on a later change', () => {
  const decisions = [
    { position: 1, run: 'r', before: ['a'], after: ['__proto__'] },
    { position: 0, run: 'r', before: ['a'], after: ['a'] },
  ];
  const notes = labelled('a', '__proto__', 'a', 'a');
  expect(find(notes, decisions)).toMatchObject([
    { position: 1, labels: ['a'], decision: 'changed' },
    { position: 0, decision: 'kept' },
  ]);
  expect(
    find(
      notes,
      decisions.map((decision) => ({ ...decision, run: 'earlier' })),
    ),
  ).toEqual([]);
  expect(find(labelled('b', 'b', 'a', 'a'), decisions)).toMatchObject([
    { position: 1, labels: ['b'], decision: undefined },
  ]);
});

test('with several labels, suggests adding and removing, and keeps what the model does not know', () => {
  const notes = [['a', 'new'], ['__proto__'], ['a'], []].map((labels) => ({ labels }));
  expect(
    find(notes, [], true)
      .map(({ position, suggested }) => [position, suggested])
      .sort(),
  ).toEqual([
    [0, ['new', 'b']],
    [3, ['a']],
  ]);
});
