import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lexicon } from '../lexicon/lexicon.ts';
import { PhraseBank, type PhraseDecision } from './bank.ts';

const lexicon = new Lexicon(
  ['pain', 'severe pain', 'aspirin'].map((name, i) => ({
    code: `C${i}`,
    name,
    label: 'problem',
    terms: [name],
  })),
);
const mark = (text: string, decisions: PhraseDecision[]) =>
  new PhraseBank(decisions).mark(text, (part) => lexicon.match(part));
const marked = (text: string, ...decisions: [string, string | null][]) =>
  mark(
    text,
    decisions.map(([text, label]) => ({ text, label })),
  ).map(({ start, end, label, code }) =>
    [[...text].slice(start, end).join(''), label, code].filter(Boolean).join('/'),
  );

test('a confirmed phrase is marked in all its forms, over shorter matches', () => {
  expect(
    marked('😀 Chest pains, chest-pain and pain. Chest. Pain', ['chest pain', 'problem']),
  ).toEqual(['Chest pains/problem', 'chest-pain/problem', 'pain/problem/C0', 'Pain/problem/C0']);
});

test('a recategorised match keeps its code, and the later decision stands', () => {
  expect(marked('On aspirin', ['aspirin', null], ['Aspirin', 'treatment'])).toEqual([
    'aspirin/treatment/C2',
  ]);
});

test('a rejected match goes, and frees the shorter one inside it', () => {
  expect(marked('😀 severe pain', ['severe pain', null])).toEqual(['pain/problem/C0']);
  expect(marked('severe pain', ['severe pain', null], ['pain', null])).toEqual([]);
});

test('short phrases keep their capitals, and everyday words can be confirmed', () => {
  const text = 'No NO, all ALL, 5 mg Mg, Protein, T2 but not T2DM';
  const confirmed = ['NO', 'ALL', 'Mg', 'protein', 'T2'];
  expect(marked(text, ...confirmed.map((each): [string, string] => [each, 'x']))).toEqual(
    ['NO', 'ALL', 'Mg', 'Protein', 'T2'].map((each) => `${each}/x`),
  );
});

test('marks lie in the text, in order, and never overlap', () => {
  const piece = fc.constantFrom('pain', 'severe', 'aspirin', 'é', '😀', ' ', ' ', '-', '\n', '.');
  const text = fc.array(piece, { maxLength: 20 }).map((pieces) => pieces.join(''));
  const phrase = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
  const decisions = fc.array(fc.record({ text: phrase, label: fc.constantFrom('x', null) }));
  const property = fc.property(text, decisions, (text, decisions) => {
    let reached = 0;
    for (const { start, end } of mark(text, decisions)) {
      expect(start).toBeGreaterThanOrEqual(reached);
      expect((reached = end)).toBeGreaterThan(start);
    }
    expect(reached).toBeLessThanOrEqual([...text].length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
