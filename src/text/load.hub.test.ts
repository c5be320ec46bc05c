import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadTokenizer } from '../model/tokenizer.ts';
import { openCheckpoint } from '../node/checkpoint.ts';
import { createTokenizer } from './load.ts';
import { realNotes } from './testing/real-notes.ts';
import { expectSameTokens, referenceFor, tokensOf } from './testing/reference.ts';
import { unicodeText } from './testing/unicode-text.ts';

const WORD_PIECE = { vocabulary: 'vocab.txt' };
const BYTE_PAIRS = { byteVocabulary: 'vocab.json', merges: 'merges.txt' };

test.each([
  ['sentence-transformers/all-MiniLM-L6-v2', WORD_PIECE],
  ['google-bert/bert-base-cased', WORD_PIECE],
  ['FacebookAI/roberta-base', BYTE_PAIRS],
])(
  '%s equals the reference on mtsamples and generated text',
  { timeout: 600_000 },
  async (name, lists) => {
    const source = await openCheckpoint(name, { tokenizerOnly: true });
    const read = async (file: string) => (await source.open(file))!.text();
    const tokenizer = await read('tokenizer.json');
    const reference = referenceFor(tokenizer);
    const fromJson = createTokenizer(
      { tokenizer, config: await read('tokenizer_config.json') },
      name,
    );
    const texts = Object.entries(lists).map(async ([key, file]) => [key, await read(file)]);
    const fromVocabulary = createTokenizer(Object.fromEntries(await Promise.all(texts)), name);

    const files = ['train.csv', 'test.csv', 'unlabelled.csv'];
    const notes = await Promise.all(files.map((file) => realNotes('mtsamples', file)));
    expect(notes.flat().length).toBeGreaterThan(3000);
    // The unlabelled file repeats the training notes.
    const real = new Set(notes.flat().map(({ text }) => text));
    const generated = fc.sample(unicodeText(['Sjögren', 'pT2N0', "'s", '<mask>']), {
      seed: 1,
      numRuns: 3000,
    });
    for (const text of [...real, ...generated]) {
      const expected = await reference(text);
      expectSameTokens(tokensOf(fromJson, text), expected);
      expectSameTokens(tokensOf(fromVocabulary, text), expected);
    }
  },
);

test.each([
  'sentence-transformers/all-mpnet-base-v2',
  'answerdotai/ModernBERT-base',
  'openai-community/gpt2',
  'HuggingFaceTB/SmolLM2-135M-Instruct',
])('%s equals the reference on some notes and generated text', async (name) => {
  const source = await openCheckpoint(name, { tokenizerOnly: true });
  const tokenizer = await loadTokenizer(source);
  const reference = referenceFor(await (await source.open('tokenizer.json'))!.text());
  const notes = (await realNotes('mtsamples', 'test.csv')).slice(0, 32).map(({ text }) => text);
  const parts = ['Sjögren', 'pT2N0', '1000', '   ', "'s", '<mask>', '<|endoftext|>'];
  for (const text of [...notes, ...fc.sample(unicodeText(parts), { seed: 1, numRuns: 500 })]) {
    const [found, expected] = [tokensOf(tokenizer, text), await reference(text)];
    // SmolLM2 has no token for a few rare bytes, and the reference's offsets slip after one.
    const slips = name.includes('SmolLM2') && tokenizer.decode(found.map(([id]) => id)) !== text;
    const shown = (tokens: number[][]) => tokens.map((own) => (slips ? own[0] : own)).join(' ');
    expect(shown(found)).toBe(shown(expected));
  }
});
