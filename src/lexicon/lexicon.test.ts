import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldPhrase } from './fold.ts';
import { findConcepts, Lexicon } from './lexicon.ts';

function lexiconOf(...entries: string[]): Lexicon {
  return new Lexicon(
    entries.map((entry, i) => {
      const terms = entry.split('|');
      return { code: `X:${i}`, name: terms[0], label: 'problem', terms };
    }),
  );
}

/** Takes the braces out of a note, and puts them round what is matched. */
function remark(lexicon: Lexicon, marked: string, approximate = false): string {
  const points = [...marked.replace(/[{}]/g, '')];
  for (const { start, end } of lexicon.match(points.join(''), { approximate })) {
    points[start] = `{${points[start]}`;
    points[end - 1] += '}';
  }
  return points.join('');
}

test.each([
  ['pain', '🙂 {Pain}, painful, Spain, pain2, {pain}-free'],
  [
    'chest pain|pain',
    '{chest  pain}; {chest\r\npain}; chest. {Pain}; Chest\n{Pain}; chest, {pain}',
  ],
  ['acute kidney|kidney stone disease', 'acute {kidney stone disease}'],
  ['diabetes mellitus, type 2', '{Diabetes mellitus type II} or {diabetes mellitus, type 2}'],
  ['E. coli|COVID-19|β-blocker', '{E coli}, {E.coli}, {covid19} and {beta blockers}'],
  ["Ménière's disease", '{Meniere disease}, {Me\u0301nie\u0300re’s disease}'],
  ['leukaemia|ALL', 'All of it, all day. Has {ALL}. ALL: none\nREVIEWED ALL RESULTS'],
  ['aortic stenosis|AS', 'As before, severe {AS} as expected. TAKE AS DIRECTED'],
  ['x|COPD|UTI|AIDS|DM', '{copd}, {UTIs}, hearing aids, {AIDS}, T2DM, dm, x'],
  ['common cold|cold', 'Has a {cold}. Feels cold. A cold drink.'],
  ['nitric oxide|NO', 'NO fever'],
  ['GOUT|ASTHMA', '{gout} and {asthma}'],
  ['糖尿病', '有{糖尿病}史'],
])('%s in %j', (entry, note) => {
  expect(remark(lexiconOf(entry), note)).toBe(note);
});

test.each([
  'anaemia anemias',
  'oedema edema',
  'tumours tumor',
  'diarrhoea diarrhea',
  'metastases metastasis',
  'emboli embolus',
  'rashes rash',
  'headaches headache',
  'abscesses abscess',
  'viruses virus',
  'biopsies biopsy',
  'vertebrae vertebra',
  'vomited vomiting',
  'goitre goiter',
  'catheterisation catheterization',
  'nebulisers nebulizer',
  'haemorrhaging hemorrhage',
])('%s are one word', (pair) => {
  const [a, b] = pair.split(' ');
  expect(foldPhrase(a)).toBe(foldPhrase(b));
});

test('misspellings match only when asked for, and never as another word', () => {
  const lexicon = lexiconOf('pneumonia|infection|dysphagia|hypotension|microcytic anemia|febrile');
  const note =
    '{pnuemonia}, {infecton}, injection, dysphasia, hypertension, macrocytic anemia, afebrile';
  expect(remark(lexicon, note, true)).toBe(note);
  expect(lexicon.match('pnuemonia')).toEqual([]);
  expect(lexicon.match('pnuemonia', { approximate: true })[0].score).toBe(0.89);
});

test('a term goes to the concept that it names, but an earlier source comes first', () => {
  const lexicon = lexiconOf('brain attack|stroke|ictus', 'stroke');
  expect(lexicon.lookup('fit')).toBeUndefined();
  lexicon.add({ code: 'Y:1', name: 'ictus', label: 'problem', terms: ['ictus', 'fit of ague'] });
  expect(
    ['Strokes', 'ictus', 'fit of ague', 'a stroke'].map((t) => lexicon.lookup(t)?.code),
  ).toEqual(['X:1', 'X:0', 'Y:1', undefined]);
});

test('a match has its code and its context', () => {
  expect(findConcepts(lexiconOf('chest pain'), 'Denies chest pains')).toEqual([
    {
      ...{ start: 7, end: 18, text: 'chest pains', label: 'problem', score: 1 },
      ...{ code: 'X:0', name: 'chest pain' },
      ...{ negated: true, uncertain: false, historical: false, otherPerson: false, allergy: false },
    },
  ]);
});

test('matches are those of a naive search, longest first, at code-point offsets', () => {
  const word = fc.constantFrom('zib', 'zob', 'zub', '𝐳ab');
  const phrase = (maxLength: number) => fc.array(word, { minLength: 1, maxLength, size: 'max' });
  const check = (terms: string[][], words: string[]): void => {
    const taken = new Set<number>();
    const expected: number[][] = [];
    for (let length = 4; length > 0; length--) {
      for (let at = 0; at + length <= words.length; at++) {
        const places = Array.from({ length }, (_, i) => at + i);
        const isTerm = terms.some((term) => `${term}` === `${words.slice(at, at + length)}`);
        if (!isTerm || places.some((place) => taken.has(place))) continue;
        places.forEach((place) => taken.add(place));
        expected.push([4 * at, 4 * (at + length) - 1]);
      }
    }
    const found = lexiconOf(...terms.map((term) => term.join(' '))).match(words.join(' '));
    expect(found.map(({ start, end }) => [start, end])).toEqual(
      expected.sort((a, b) => a[0] - b[0]),
    );
  };
  fc.assert(fc.property(fc.array(phrase(4)), phrase(30), check), { seed: 1, numRuns: 200 });
});
