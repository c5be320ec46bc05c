import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodeHost } from '../node/host.ts';
import { createTokenizer } from './load.ts';
import { realNotes } from './testing/real-notes.ts';
import { referenceFor, tokensOf } from './testing/reference.ts';
import { unicodeText } from './testing/unicode-text.ts';

test.each(['sentence-transformers/all-MiniLM-L6-v2', 'google-bert/bert-base-cased'])(
  '%s equals the reference on mtsamples and generated text',
  { timeout: 600_000 },
  async (name) => {
    const source = await nodeHost().checkpoint(name);
    const read = async (file: string) => (await source.open(file))!.text();
    const tokenizer = await read('tokenizer.json');
    const reference = referenceFor(tokenizer);
    const fromJson = createTokenizer(
      { tokenizer, config: await read('tokenizer_config.json') },
      name,
    );
    const fromVocabulary = createTokenizer({ vocabulary: await read('vocab.txt') }, name);

    const files = ['train.csv', 'test.csv', 'unlabelled.csv'];
    const notes = await Promise.all(files.map((file) => realNotes('mtsamples', file)));
    const real = notes.flat().map(({ text }) => text);
    expect(real.length).toBeGreaterThan(3000);
    const generated = fc.sample(unicodeText(['Sjögren', 'pT2N0']), { seed: 1, numRuns: 3000 });
    for (const text of [...real, ...generated]) {
      const expected = (await reference(text)).join(' ');
      expect(tokensOf(fromJson, text).join(' ')).toBe(expected);
      expect(tokensOf(fromVocabulary, text).join(' ')).toBe(expected);
    }
  },
);
