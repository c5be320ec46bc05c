import { expect, test } from 'vitest';
import { wordsFor } from '../../tasks/classify/template/label-words.ts';
import { typedWords, withWords } from './label-words.ts';

const LABELS = ['Heart', 'Skin', 'a=b'];

test("what is typed for one label reaches a run as that label's words, and no other's", () => {
  const first = withWords(undefined, LABELS, 'Heart', ' chest pain;cardiac=, ');
  const both = withWords(first, LABELS, 'Skin', 'rash');
  expect(wordsFor(LABELS, first)).toEqual([['chest pain', 'cardiac'], ['skin'], ['a=b']]);
  expect(LABELS.map((label) => typedWords(both, label))).toEqual([
    'chest pain, cardiac',
    'rash',
    '',
  ]);
  expect(withWords(first, LABELS, 'Heart', '')).toBeUndefined();
});
