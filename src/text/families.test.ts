import fc from 'fast-check';
import { Tokenizer as Native } from 'tokenizers';
import { describe, expect, test } from 'vitest';
import { createTokenizer } from './load.ts';
import { bytePairFiles } from './testing/byte-pair-files.ts';
import { llama2, llama3, modernBert, smolLm } from './testing/pair-flavours.ts';
import { referenceFor, tokensOf } from './testing/reference.ts';
import { addedToken, tokenizerFile } from './testing/tokenizer-file.ts';
import { unicodeText } from './testing/unicode-text.ts';

// Words that cross a boundary show whether it was drawn.
const WORDS = [
  ...[
    "'s",
    "'S",
    "'ſ",
    "'LL",
    "'re",
    "'sa",
    "'Sa",
    "'ſa",
    '.a',
    '\na',
    '\ta',
    ' \n',
    '\n ',
    '.\n',
    ' .',
  ],
  ...['12', '121', '1212', ' 1', 'a1', '1a', '½1', ' abc', 'ab', ' a b', '\r\n', ' é', '▁', '\t\t'],
];
const PARTS = [
  ...WORDS,
  '  ',
  '<s>',
  '</s>',
  '<mask>',
  'e\u0301x',
  'éx',
  'ệ',
  '\u1112\u1161',
  '\u11ab',
  '\u212b',
  '\u0958',
];

function mpnet() {
  const file = JSON.parse(tokenizerFile(['<s>', '</s>', '<mask>', ...'abc.,', '##a', '##b']));
  file.added_tokens.push(
    addedToken(5, '<s>'),
    addedToken(6, '</s>'),
    addedToken(7, '<mask>', { lstrip: true }),
  );
  const post_processor = {
    type: 'RobertaProcessing',
    cls: ['<s>', 5],
    sep: ['</s>', 6],
    trim_offsets: true,
    add_prefix_space: false,
  };
  const decoder = { type: 'WordPiece', prefix: '##', cleanup: true };
  return JSON.stringify({ ...file, post_processor, decoder });
}

describe.each([
  ['MPNet', mpnet(), { opening: [5], closing: [6], mask: 7, end: 6 }],
  ['ModernBERT', modernBert(WORDS), { opening: [0], closing: [1], mask: 2, end: 1 }],
  ['SmolLM', smolLm(WORDS), { opening: [], closing: [], mask: undefined, end: 0 }],
  ['Llama 3', llama3(WORDS), { opening: [0], closing: [], mask: undefined, end: 1 }],
  ['Llama 2', llama2(WORDS, 'first'), { opening: [0], closing: [], mask: undefined, end: 1 }],
  ['Llama 2, always prefixed', llama2(WORDS, 'always'), {}],
  ['Llama 2, never prefixed', llama2(WORDS, 'never'), {}],
  ['Llama 2, in the older form', llama2(WORDS), {}],
])('%s', (name, json, specials) => {
  const config = name === 'MPNet' ? '{"tokenizer_class":"MPNetTokenizer"}' : undefined;
  const ours = createTokenizer({ tokenizer: json, config }, 'test');

  test('gives the special tokens, ids and offsets of the reference', async () => {
    expect(ours).toMatchObject(specials);
    const reference = referenceFor(json);
    const property = fc.asyncProperty(unicodeText(PARTS), async (text) => {
      expect(tokensOf(ours, text).join(' ')).toBe((await reference(text)).join(' '));
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test('decodes as the reference does', async () => {
    const native = Native.fromString(json);
    // The reference garbles added tokens that are normalised.
    const plain = unicodeText(WORDS).filter((text) => !/[e\u00e9]\u0301?x/.test(text));
    for (const text of fc.sample(plain, { seed: 2, numRuns: 100 })) {
      const ids = [...ours.encode(text).ids];
      expect(ours.decode(ids)).toBe(await native.decode(ids, false));
    }
  });
});

test('Llama 3 takes a listed word whole, though no merges lead to it', () => {
  const file = JSON.parse(llama3([]));
  const id = (file.model.vocab.abc = Object.keys(file.model.vocab).length);
  const { ids } = createTokenizer({ tokenizer: JSON.stringify(file) }, 'test').encode('abc');
  expect([...ids]).toEqual([id]);
});

test('decoding skips unknown ids, and marks a character that is cut short', () => {
  const tokenizer = createTokenizer({ tokenizer: smolLm([]) }, 'test');
  const { ids } = tokenizer.encode('aé');
  expect(tokenizer.decode([ids[0], 9999, ids[1]])).toBe('a\ufffd');
});

test("a GPT-2 whose vocabulary has RoBERTa's tokens does not put them around a text", () => {
  const files = {
    ...bytePairFiles([['a', 'b']]).lists,
    config: '{"tokenizer_class":"GPT2Tokenizer"}',
  };
  expect(createTokenizer(files, 'test')).toMatchObject({
    opening: [],
    closing: [],
    mask: undefined,
  });
});

test.each([
  [llama3([]).replace('{1,3}', '{1,2}'), /its own rules/],
  [smolLm([]).replace('"individual_digits":true', '"individual_digits":false'), /its own rules/],
  [modernBert([]).replace('NFC', 'NFKC'), /its own rules/],
  [llama2([], 'first').replace('<0x41>', 'spare'), /lacks some bytes/],
])('refuses a variant that it would tokenize differently: case %#', (tokenizer, message) => {
  expect(() => createTokenizer({ tokenizer }, 'test')).toThrow(message);
});
