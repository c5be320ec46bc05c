import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Range } from '../data/annotations/types.ts';
import { Selector } from './selection.ts';

const CHARACTERS = ['a', 'b', '5', '.', ' ', '\r\n', '😀', '👩‍⚕️', 'e\u0301', '🇬🇧'];
const characters = fc.array(fc.constantFrom(...CHARACTERS), { minLength: 1, maxLength: 30 });
const words = (text: string, range?: Range) =>
  range && [...text].slice(range.start, range.end).join('');

/** Where each visible character starts and ends, in code points. */
function visible(all: string[]): Range[] {
  let end = 0;
  return all
    .map((character) => ({ character, start: end, end: (end += [...character].length) }))
    .filter(({ character }) => character.trim() !== '');
}

test('a dragged range becomes the whole visible characters that it touches', () => {
  const property = fc.property(characters, fc.nat(), fc.nat(), (all, a, b) => {
    const text = all.join('');
    const [start, end] = [a, b].map((n) => n % ([...text].length + 1)).sort((x, y) => x - y);
    const touched = visible(all).filter((each) => each.start < end && each.end > start);
    expect(new Selector(text).tidy({ start, end })).toEqual(
      start < end && touched.length > 0
        ? { start: touched[0].start, end: touched.at(-1)!.end }
        : undefined,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no run of keys splits a character or selects white space at an end', () => {
  const key = fc.tuple(
    fc.boolean(),
    fc.constantFrom(1 as const, -1 as const),
    fc.constantFrom('grapheme' as const, 'word' as const, 'sentence' as const),
  );
  const property = fc.property(characters, fc.array(key, { minLength: 8 }), (all, keys) => {
    const selector = new Selector(all.join(''));
    let range: Range | undefined;
    for (const [extend, direction, stride] of keys) {
      range =
        extend && range && stride !== 'sentence'
          ? selector.extend(range, direction, stride)
          : selector.move(range, direction, stride);
      if (!range) continue;
      expect(range.start).toBeLessThan(range.end);
      expect(visible(all).map(({ start }) => start)).toContain(range.start);
      expect(visible(all).map(({ end }) => end)).toContain(range.end);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('keys reach a phrase, a part of a word and another sentence', () => {
  const text = '👩‍⚕️ A nonsmoker, cafe\u0301 owner.\r\n- Chest pain.';
  const selector = new Selector(text);
  let range = selector.move(undefined, 1, 'word')!;
  const after = (next?: Range) => words(text, (range = next!));
  expect(words(text, range)).toBe('👩‍⚕️');
  expect(after(selector.move(range, 1, 'word'))).toBe('A');
  expect(after(selector.move(range, 1, 'grapheme'))).toBe('n');
  after(selector.extend(range, 1, 'grapheme'));
  expect(after(selector.extend(range, 1, 'grapheme'))).toBe('non');
  expect(after(selector.extend(range, 1, 'word'))).toBe('nonsmoker');
  expect(after(selector.move(range, 1, 'word'))).toBe('cafe\u0301');
  expect(after(selector.extend(range, 1, 'word'))).toBe('cafe\u0301 owner');
  expect(after(selector.extend(range, -1, 'word'))).toBe('cafe\u0301');
  expect(after(selector.move(range, 1, 'sentence'))).toBe('Chest');
  expect(after(selector.move(range, 1, 'sentence'))).toBe('Chest');
  expect(after(selector.move(range, -1, 'sentence'))).toBe('👩‍⚕️');
});
