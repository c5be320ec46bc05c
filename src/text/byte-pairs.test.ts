import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createTokenizer, type TokenizerFiles } from './load.ts';
import { bytePairFiles, GPT2, mergesFor, ROBERTA } from './testing/byte-pair-files.ts';
import { referenceFor, tokensOf } from './testing/reference.ts';
import { AWKWARD, unicodeText } from './testing/unicode-text.ts';

const WORDS = [
  ...["'s", "'t", "'re", "'ve", "'m", "'ll", "'d", "'S", "'l", "'", '  ', '    ', '\r\n', ' \n'],
  ...['aa', 'aaa', 'abab', ' abc', 'cab', ' 12', 'a1', 'a.', ' é', ' 😀', 'Ġ', '__proto__'],
];
const ADDED: [string, object][] = [
  ['<x>', { lstrip: true }],
  ['<x>>', { rstrip: true }],
  ['Éb', { normalized: true }],
  ['c中', { single_word: true }],
  ['b1', { single_word: true, normalized: true, lstrip: true }],
];
const merges = mergesFor([...WORDS, ...AWKWARD, ...AWKWARD.map((c) => ` ${c}`)]);
const named = [...ROBERTA.specials, ...GPT2.specials, ...ADDED].map(([content]) => content);

async function expectSameAsReference(files: TokenizerFiles, json: string) {
  const ours = createTokenizer(files, 'test');
  const reference = referenceFor(json);
  const crowded = fc.string({ unit: fc.constantFrom(...'aab '), maxLength: 60, size: 'max' });
  const texts = fc.oneof(
    { weight: 4, arbitrary: unicodeText([...WORDS, ...named]) },
    { weight: 1, arbitrary: crowded },
  );
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      expect(tokensOf(ours, text)).toEqual(await reference(text));
    }),
    { seed: 1, numRuns: 1000 },
  );
}

const post_processor = { ...ROBERTA.post_processor, add_prefix_space: true };
const PREFIXED = { ...ROBERTA, prefixSpace: true, post_processor };

describe.each([
  ['RoBERTa', ROBERTA, {}],
  ['RoBERTa with a prefix space', PREFIXED, { add_prefix_space: true }],
  ['GPT-2', GPT2, {}],
  ['GPT-2 with a prefix space', { ...GPT2, prefixSpace: true }, { add_prefix_space: true }],
])('%s gives the ids and offsets of the reference', (_, flavour, config) => {
  test('from tokenizer.json', async () => {
    const { tokenizer } = bytePairFiles(merges, flavour, ADDED);
    await expectSameAsReference({ tokenizer }, tokenizer);
  });

  test('from vocab.json and merges.txt', async () => {
    const { tokenizer, lists } = bytePairFiles(merges, flavour);
    await expectSameAsReference({ ...lists, config: JSON.stringify(config) }, tokenizer);
  });
});

test('merges.txt may have Windows line endings', async () => {
  const { tokenizer, lists } = bytePairFiles(merges);
  const files = { ...lists, merges: lists.merges.replaceAll('\n', '\r\n') };
  await expectSameAsReference(files, tokenizer);
});

test('words break where the reference breaks them, at each edge of a class', async () => {
  const all = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  const kindOf = (c: string) => [/\p{L}/u, /\p{N}/u, /\p{Z}|\p{Cc}/u].findIndex((r) => r.test(c));
  const kinds = all.map(kindOf);
  const edges = all.filter(
    (c, i) =>
      !/\p{Cs}/u.test(c) &&
      (kinds[i] === 2 || kinds[i] !== kinds[i - 1] || kinds[i] !== kinds[i + 1]),
  );
  // Each of the three joins any byte after it, so it stands alone only where its word ends.
  const bytes = Object.keys(JSON.parse(bytePairFiles([]).lists.byteVocabulary)).filter(
    (token) => token.length === 1,
  );
  const { tokenizer } = bytePairFiles([...'a1.'].flatMap((c) => bytes.map((byte) => [c, byte])));
  const text = edges.map((c) => `a${c} 1${c} .${c}`).join(' ');
  const expected = await referenceFor(tokenizer)(text);
  expect(tokensOf(createTokenizer({ tokenizer }, 'test'), text).join(' ')).toBe(expected.join(' '));
});

test.each([
  ['left out', null, [0, 1, 2, 3]],
  ['unknown', '<unk>', [0, 1, 1, 2, 2, 3]],
])('a byte that the vocabulary lacks is %s', async (_, unk_token, offsets) => {
  const file = JSON.parse(bytePairFiles([]).tokenizer);
  file.model.vocab.spare = file.model.vocab.z;
  delete file.model.vocab.z;
  const tokenizer = JSON.stringify({ ...file, model: { ...file.model, unk_token } });
  const ours = createTokenizer({ tokenizer }, 'test');
  const expected = await referenceFor(tokenizer)('azb');
  expect(tokensOf(ours, 'azb').map(([id]) => id)).toEqual(expected.map(([id]) => id));
  // The reference's offsets slip after a byte that it leaves out.
  expect([...ours.encode('azb').offsets]).toEqual(offsets);
});

describe('unusual lengths', () => {
  const doubling = [
    ['a', 'a'],
    ['aa', 'aa'],
    ['Ġ', 'Ġ'],
  ];
  const tokenizer = createTokenizer(bytePairFiles(doubling).lists, 'test');

  test.each([
    ['nothing', '', 0],
    ['one word of a million characters', 'a'.repeat(1e6), 25e4],
    ['a million spaces', ' '.repeat(1e6), 5e5],
    ['a long run of special tokens', '</s>'.repeat(1e5), 1e5],
  ])('%s', (_, text, count) => {
    expect(tokenizer.encode(text).ids.length).toBe(count);
  });

  test('a lone surrogate is read as the replacement character', () => {
    expect(tokenizer.encode('\ud83d a')).toEqual(tokenizer.encode('\ufffd a'));
  });
});
