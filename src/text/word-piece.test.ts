import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createTokenizer } from './load.ts';
import { expectSameTokens, referenceFor, tokensOf } from './testing/reference.ts';
import { tokenizerFile } from './testing/tokenizer-file.ts';
import { AWKWARD, unicodeText } from './testing/unicode-text.ts';

const WORDS = ['ab', 'abc', 'Abc', 'cab', '__proto__', 'constructor'];
const ADDED: [string, object][] = [
  ['<x>', { lstrip: true }],
  ['<x>>', { rstrip: true }],
  ['Éb', { normalized: true }],
  ['c中', { normalized: true }],
  ['ca', { single_word: true }],
  ['b1', { single_word: true, normalized: true, lstrip: true }],
];

/** Every form of each character as a piece, so that a wrong form gives a wrong id. */
function piecesOf(characters: string[]) {
  const forms = characters.flatMap((c) => [c, ...c.normalize('NFD')]);
  return forms.flatMap((c) => [c, ...c.toLowerCase()]).flatMap((c) => [c, `##${c}`]);
}

describe.each([
  ['uncased', {}],
  ['cased', { lowercase: false }],
  ['uncased with accents', { strip_accents: false }],
  ['cased without accents', { lowercase: false, strip_accents: true }],
  ['uncleaned', { clean_text: false, handle_chinese_chars: false }],
])('%s', (_, normalizer) => {
  test('ids and offsets equal the reference on generated text', async () => {
    const json = tokenizerFile([...piecesOf(AWKWARD), ...WORDS, '##bc'], normalizer, ADDED);
    const ours = createTokenizer({ tokenizer: json }, 'test');
    const reference = referenceFor(json);
    const texts = unicodeText([...WORDS, ...ADDED.map(([content]) => content)]);
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        expect(tokensOf(ours, text)).toEqual(await reference(text));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('every code point is treated as the reference treats it', { timeout: 120_000 }, async () => {
  const all = Array.from({ length: 0x110000 }, (_, code) => String.fromCodePoint(code));
  // Case pairs newer than Node 20.19's Unicode 16 depend on the engine.
  const characters = all.filter((c) => !/[\p{Cs}\ua7ce\ua7d2\ua7d4\u{16ea0}-\u{16eb8}]/u.test(c));
  const changing = characters.filter((c) => c.normalize('NFD').toLowerCase() !== c);
  const json = tokenizerFile(piecesOf(['a', ...changing]));
  const ours = createTokenizer({ tokenizer: json }, 'test');
  const reference = referenceFor(json);
  for (let start = 0; start < characters.length; start += 0x1000) {
    const block = characters.slice(start, start + 0x1000);
    const text = block.map((c) => `a${c}a`).join(' ');
    expectSameTokens(tokensOf(ours, text), await reference(text));
  }
});

describe('unusual lengths', () => {
  const tokenizer = createTokenizer({ tokenizer: tokenizerFile(['a', '##a']) }, 'test');

  test.each([
    ['nothing', '', 0],
    ['two million characters of words', 'a '.repeat(1e6), 1e6],
    ['one word of two million characters', 'a'.repeat(2e6), 1],
    ['a long run of accents', 'a' + '\u0301\u0323'.repeat(1e5), 1],
    ['a long run of special tokens', '[SEP]'.repeat(1e5), 1e5],
  ])('%s', (_, text, count) => {
    expect(tokenizer.encode(text).ids.length).toBe(count);
  });

  test('a lone surrogate is dropped and counts as one code point', () => {
    expect([...tokenizer.encode('\ud83d a').offsets]).toEqual([2, 3]);
  });
});
