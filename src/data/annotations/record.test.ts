import { expect, test } from 'vitest';
import { annotationsOfPair, recognisePairs } from './pairs.ts';
import { annotationsOfRecord } from './record.ts';
import { recorder } from './testing/open-all.ts';

const text = '😀 ASA for pain';
const drug = { start: 2, end: 5, label: 'Drug' };
const sign = { start: 10, end: 14, label: 'Sign' };

test('a bad span costs only itself and its relations, and the rest are numbered again', () => {
  const { report, skipped } = recorder();
  const spans = [{ ...drug, end: 15 }, { start: 2, end: 5 }, { ...drug, start: 2.5 }, drug, sign];
  const relations = [
    { from: 3, to: 4, label: 'treats' },
    { from: 0, to: 4, label: 'treats' },
  ];
  expect(annotationsOfRecord({ spans, relations }, text, report, 'line 7')).toEqual({
    spans: [drug, sign],
    relations: [{ from: 0, to: 1, label: 'treats' }],
  });
  expect(skipped.sort()).toEqual([
    expect.stringContaining('line 7, relation 2: it refers'),
    'line 7, span 1: its offsets, 2 to 15, mark no part of the note',
    'line 7, span 2: its "label" is missing or not valid',
    'line 7, span 3: its "start" is missing or not valid',
  ]);
});

test('offsets are code points unless a span quotes its text', () => {
  const { report } = recorder();
  const shifted = { start: 3, end: 6, label: 'Drug' };
  expect(annotationsOfRecord({ spans: [shifted] }, text, report).spans).toEqual([shifted]);
  expect(annotationsOfRecord({ spans: [{ ...shifted, text: 'ASA' }] }, text, report).spans).toEqual(
    [drug],
  );
});

test('questions and relations between codes are kept, and nothing is added', () => {
  const { report } = recorder();
  const record = {
    codeRelations: [{ from: 'D1', to: 'D2', label: 'CID' }],
    questions: [
      { id: 'a', text: 'Drug?', answers: [{ start: 2, end: 5 }] },
      { id: 'b', text: 'Dose?', answers: [] },
    ],
  };
  expect(annotationsOfRecord(record, text, report)).toEqual(record);
  expect(annotationsOfRecord({}, text, report)).toEqual({});
});

test.each([
  'e1,e1_start,e1_end,e1_type,e2,e2_start,e2_end,e2_type',
  'Head text,Head Begin,Head End,Head label,Tail text,Tail Begin,Tail End,Tail label',
])('a row under %s is two spans and a relation', (header) => {
  const { report, skipped } = recorder();
  const columns = recognisePairs(header.split(','))!;
  const read = (row, label?) =>
    annotationsOfPair(columns, row.split(','), { text, label }, report, 'row 2');
  expect(read('pain,10.0,14.0,Sign,ASA,2,5,Drug', 'treated')).toEqual({
    spans: [sign, drug],
    relations: [{ from: 0, to: 1, label: 'treated' }],
  });
  expect(read('ASA,3,6,Drug,pain,11,15,Sign')).toEqual({ spans: [drug, sign] });
  expect(skipped).toEqual([]);
  expect(read('ASA,,5,Drug,pain,9,13,Sign', 'treats')).toEqual({ spans: [] });
  expect(skipped).toHaveLength(3);
});

test('other tables are not pairs', () => {
  expect(recognisePairs(['text', 'start', 'end', 'e1_start', 'e1_end'])).toBeUndefined();
});
