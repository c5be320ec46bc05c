import { expect, test } from 'vitest';
import { Random } from '../random.ts';
import { findFacets } from './facets.ts';
import { partition, scoreGroups } from './groups.ts';
import { answersOf, notesOf, rightOf } from './testing/answers.ts';

const column = (cell: (i: number) => string | number, n = 60) =>
  Array.from({ length: n }, (_, i) => String(cell(i)));

function partsOf(cells: string[], name = 'x', answers = answersOf(cells.map(() => true))) {
  const notes = notesOf(cells.map((cell) => ({ metadata: cell ? { [name]: cell } : {} })));
  const facet = findFacets(notes).find((facet) => facet.name === name);
  return facet && partition(answers, notes, facet);
}
const sizes = (cells: string[], name?: string) =>
  partsOf(cells, name)?.map(([name, { length }]) => `${name}: ${length}`);

test.each([
  ['visit', column((i) => `V-${i}`)],
  ['account', column((i) => 4_000_000 + ((i * 7919) % 1000))],
  ['zip', column((i) => `0${2100 + ((i * 7) % 60)}`)],
  ['row', column((i) => i)],
  ['hadm_id', column((i) => 100 + ((i * 7) % 20))],
  ['MRN', column((i) => i % 4)],
  ['remark', column((i) => `The patient was seen again in the clinic on day ${i % 2}`)],
])('%s makes no groups', (name, cells) => {
  expect(sizes(cells, name)).toBeUndefined();
});

test('categories ignore case, and missing values make a group', () => {
  const cells = column((i) => ['North', 'north ', 'South', '', 'N/A', '__proto__'][i % 6]);
  expect(sizes(cells, '__proto__')).toEqual([
    '__proto__: 10',
    'North: 20',
    'South: 10',
    'Not given: 20',
  ]);
  expect(
    sizes(
      column((i) => 10 - (i % 2)),
      'site_id',
    ),
  ).toEqual(['9: 30', '10: 30']);
});

test('rare values past the twentieth share a group', () => {
  expect(sizes(column((i) => `Ward ${i % 25}`, 100))?.slice(19)).toEqual([
    'Ward 19: 4',
    'Other values: 20',
  ]);
});

test('numbers are banded in their order, and equal ones stay together', () => {
  expect(sizes(column((i) => (i < 58 ? 120 - 2 * i : '>89')))).toEqual([
    '6 to 32: 14',
    '34 to 62: 15',
    '64 to 90: 14',
    '92 to 120: 15',
    'Other values: 2',
  ]);
  expect(sizes(column((i) => (i < 45 ? 0 : `${60 - i},5`)))).toEqual(['0: 45', '1,5 to 15,5: 15']);
  expect(sizes(column((i) => (2000 - i * 100).toLocaleString('en'), 20))).toEqual([
    '100 to 1,000: 10',
    '1,100 to 2,000: 10',
  ]);
});

test('dates are banded, by year alone if day and month could be either', () => {
  expect(sizes(column((i) => `${i + 1}/02/2024`, 20))).toEqual([
    '2024-02-01 to 2024-02-10: 10',
    '2024-02-11 to 2024-02-20: 10',
  ]);
  expect(sizes(column((i) => `${1 + (i % 10)}/03/${i < 10 ? 2023 : 2024}`, 20))).toEqual([
    '2023: 10',
    '2024: 10',
  ]);
});

test('a gap is claimed only for enough notes of enough patients', () => {
  const below = (small: number, patientOf?: (i: number) => number) => {
    const answers = answersOf([...rightOf(2, small), ...rightOf(52, 60)], patientOf);
    const parts = partsOf(
      column((i) => (i < small ? 'A' : 'B'), small + 60),
      'x',
      answers,
    )!;
    return scoreGroups(parts).flatMap(({ name, below }) => (below ? [[name, below.right]] : []));
  };
  expect(below(20)).toEqual([['A', 52]]);
  expect(below(9)).toEqual([]);
  expect(below(20, (i) => (i < 20 ? 0 : Math.floor(i / 20)))).toEqual([]);
});

test('chance alone seldom makes a gap, though each patient is all right or all wrong', () => {
  const random = new Random(0);
  const cells = column((i) => `Site ${Math.floor(i / 20)}`, 120);
  const patientOf = (i: number) => Math.floor(i / 4);
  const alarms = Array.from({ length: 60 }, () => {
    const patients = cells.map(() => random.uniform() < 0.75);
    const answers = answersOf(
      cells.map((_, i) => patients[patientOf(i)]),
      patientOf,
    );
    return scoreGroups(partsOf(cells, 'x', answers)!).some(({ below }) => below);
  });
  expect(alarms.filter(Boolean).length).toBeLessThanOrEqual(3);
});
