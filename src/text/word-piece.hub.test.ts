import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { nodeHost } from '../node/host.ts';
import { createTokenizer } from './load.ts';
import { referenceFor, tokensOf } from './testing/reference.ts';
import { unicodeText } from './testing/unicode-text.ts';

async function notes(file: string) {
  expect(process.env.BEDSIDE_DATA, 'BEDSIDE_DATA').toBeDefined();
  const csv = await readFile(join(process.env.BEDSIDE_DATA!, 'mtsamples', file), 'utf8');
  const { data } = Papa.parse<{ text: string }>(csv, { header: true, skipEmptyLines: true });
  return data.map(({ text }) => text);
}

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

    const real = (await Promise.all(['train.csv', 'test.csv', 'unlabelled.csv'].map(notes))).flat();
    expect(real.length).toBeGreaterThan(3000);
    const generated = fc.sample(unicodeText(['Sjögren', 'pT2N0']), { seed: 1, numRuns: 3000 });
    for (const text of [...real, ...generated]) {
      const expected = (await reference(text)).join(' ');
      expect(tokensOf(fromJson, text).join(' ')).toBe(expected);
      expect(tokensOf(fromVocabulary, text).join(' ')).toBe(expected);
    }
  },
);
