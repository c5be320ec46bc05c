import { expect, test } from 'vitest';
import { conceptOptions } from './options.ts';
import { planConcepts } from './plan.ts';
import { MARKED_BY } from './spans.ts';
import { markedNotes } from './testing/notes.ts';

const plan = (documents, options = {}) => planConcepts(documents, conceptOptions.parse(options));
const span = (start: number, end: number, label: string, more = {}) => ({
  start,
  end,
  label,
  ...more,
});

test('awkward spans become one layer on whole words, and each change is told', () => {
  const fragments = [span(16, 20, ''), span(31, 35, '')];
  const spans = [
    span(7, 11, 'problem'),
    span(2, 6, 'site'),
    span(2, 12, 'problem'),
    span(16, 35, 'problem', { fragments }),
    span(40, 46, 'habit'),
  ];
  const text = '😀 knee pains, a rash, now very sore; nonsmoker';
  const { train, warnings } = plan([
    { id: 'a', text, spans },
    { id: 'b', text: 'Not yet read.' },
  ]);
  expect(train.map((note) => note.spans)).toEqual([
    [span(2, 12, 'problem'), span(16, 35, 'problem'), span(37, 46, 'habit')],
  ]);
  for (const told of [/out 1 note/, /2 spans overlapping/, /1 discontinuous/, /ends of 1 span/]) {
    expect(warnings.join()).toMatch(told);
  }
});

test('the label map merges and drops, and a misspelt type is refused', () => {
  const notes = markedNotes(20);
  expect(plan(notes, { labelMap: { problem: 'x', test: 'x' } }).labels).toEqual(['x']);
  expect(plan(notes, { labelMap: { problem: '' } }).labels).toEqual(['test']);
  expect(plan(notes, { labelMap: { test: 'x' }, labels: ['x'] }).labels).toEqual(['x']);
  expect(() => plan(notes, { labelMap: { Test: 'x' } })).toThrow(/type "Test"; choose among/);
  expect(() => plan(notes, { labels: ['tests'] })).toThrow(/type "tests"/);
  expect(() => plan([{ id: 'a', text: 'Well.' }])).toThrow(/has a marked span/);
});

test("lexicon-marked notes are never tested on, and a tested patient's are not learned from", () => {
  const notes = markedNotes(80).map((note, i) => ({
    ...note,
    patient: String(i % 40),
    ...(i >= 40 && { metadata: { [MARKED_BY]: 'lexicon' } }),
  }));
  const { train, test } = plan(notes, { shots: 5 });
  expect(test.map(({ metadata }) => metadata)).toEqual(Array(6).fill(undefined));
  expect(train).toHaveLength(5 + 40 - 6);
  expect(train.some(({ patient }) => test.some((note) => note.patient === patient))).toBe(false);
});
