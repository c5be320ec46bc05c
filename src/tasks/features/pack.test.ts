import { expect, test } from 'vitest';
import type { Answer } from './answers.ts';
import { blindColumns, NO_VALUE, valueOf, type BlindRow } from './blind.ts';
import { readLabel, UNKNOWN } from './labels.ts';
import { lessonsFrom } from './lessons.ts';
import { parsePack } from './pack.ts';
import { openPack, PACK_NAMES } from './packs.ts';
import { taggersOf } from './text/pieces.ts';

const packs = await Promise.all(PACK_NAMES.map(openPack));
const taggers = packs.flatMap(taggersOf);
const taggerOf = (name: string) => taggers.find(({ feature }) => feature.name === name)!;

test('the packs have the 23 features of ArcTEX', () => {
  const names = packs.flatMap(({ features }) => features.map(({ name }) => name));
  expect(names.slice(0, 4)).toEqual(['er', 'pr', 'her2', 'grade']);
  expect(new Set(names).size).toBe(23);
});

const feature = { name: 'x', title: 'X', question: 'X?', synonyms: ['x'] };
test.each([
  [undefined, /p.json is not a pack/],
  [{ formatVersion: 2, features: [] }, /for a newer Bedside/],
  [[feature], /the feature "x" is not valid \(it needs classes or a number\)/],
  [[{ ...feature, like: 'y' }], /no feature "y" before/],
  [[{ ...feature, synonyms: [] }], /the feature "x" at synonyms/],
  [[{ ...feature, classes: [{ name: 'Not present' }] }], /kept for reports with no result/],
  [[{ ...feature, classes: [{ name: 'a', denied: 'b' }] }], /no class "b"/],
  [
    [{ ...feature, classes: [{ name: 'a' }, { name: 'b', phrases: ['A'] }] }],
    /"A" is in two classes/,
  ],
])('a bad pack is refused: %#', (given, message) => {
  const json = Array.isArray(given) ? { formatVersion: 1, title: 'P', features: given } : given;
  expect(() => parsePack(json, 'p.json')).toThrow(message);
});

test('a pack saved as UTF-16 opens, and a slip in its JSON is named', async () => {
  const text = JSON.stringify({ ...packs[0], title: 'Sénologie' });
  const open = (part: BlobPart) => openPack({ name: 'p.json', blob: new Blob([part]) });
  expect(await open(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(JSON.parse(text));
  await expect(open(text.replace(/}$/, ',}'))).rejects.toThrow(/not valid JSON.*comma/);
});

test.each([
  ['er', ['Positive', ' positive', 'POS', '+', '90%', 'ER positive'], 'Positive'],
  ['er', ['neg', '0', 'No', 'not positive', '-'], 'Negative'],
  ['her2', ['2', '2+', 'Indeterminate'], 'Equivocal'],
  ['grade', ['2', 'G2', 'II', 'Grade 2', '2.0', 'moderately differentiated'], '2'],
  ['t', ['T1', 't1c', 'pT1a', '1'], 'T1'],
  ['n', ['n1mi'], 'N1'],
  ['blasts', ['12', '12%'], 12],
  ['er', ['Not present'], NO_VALUE],
  ['er', ['N/A', 'unknown', 'pending', '[Not Evaluated]'], undefined],
  ['grade', ['7', 'ductal'], UNKNOWN],
])('%s reads the labels %j', (name, cells, value) => {
  expect(cells.map((cell) => readLabel(taggerOf(name), cell))).toEqual(cells.map(() => value));
});

test('a value can only be a class or a bounded number', () => {
  const [er, blasts] = ['er', 'blasts'].map((name) => taggerOf(name).feature);
  expect([valueOf(er, 'Zed'), valueOf(er, 5), valueOf(blasts, 101)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  const result = {
    value: valueOf(er, 'Positive')!,
    answerScore: 0.12345,
    classScore: 1,
    text: 'Zed',
  };
  const row: BlindRow = { id: '1', features: { er: result } };
  expect(blindColumns(row)).toEqual({
    id: '1',
    er: 'Positive',
    'er.answerScore': 0.123,
    'er.classScore': 1,
  });
});

test('labels that disagree with the pack do not unteach it', async () => {
  const answers = [{ stated: { phrase: 'Negative', denied: false }, isKnown: true } as Answer];
  const cases = Array.from({ length: 60 }, (_, i) => ({ label: i % 3 === 0 ? 1 : 0, answers }));
  const believe = async (texts: readonly string[]) => texts.map(() => [0.97, 0.01, 0.01, 0.01]);
  expect(await lessonsFrom(taggerOf('her2').feature, cases, believe)).toEqual([]);
});

test('a label that a report does not state teaches no guess', async () => {
  const cases = (count: number, phrase: string, label: number) =>
    Array(count).fill({ label, answers: [{ stated: { phrase, denied: false } } as Answer] });
  const [negative, positive] = [0, 2];
  const all = [
    ...cases(30, 'positive', positive),
    ...cases(3, 'was done', positive),
    ...cases(5, 'blank', negative),
  ];
  const noResult = [0.01, 0.01, 0.01, 0.97];
  const lessons = await lessonsFrom(taggerOf('er').feature, all, async (texts) =>
    texts.map(() => noResult),
  );
  expect(lessons).toContainEqual({ text: 'blank', label: negative });
  expect(lessons).not.toContainEqual({ text: 'was done', label: positive });
});
