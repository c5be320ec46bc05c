import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testHost } from '#test-host';
import { fixture } from '../../model/testing/fixtures.ts';
import { loadTokenizer } from '../../model/tokenizer.ts';
import { unicodeText } from '../../text/testing/unicode-text.ts';
import { cutPassages, lengthOf, mapWords, readNote } from './passages.ts';

test.each(['tiny-bert', 'tiny-roberta'])(
  'with %s, each word is in the text and in one passage, which fits the window',
  async (name) => {
    const tokenizer = await loadTokenizer(await testHost.checkpoint(fixture(name)));
    const texts = unicodeText(['chest pain', '. The ', 'hyperparathyroidism', '\n\n']);
    const property = fc.property(texts, fc.integer({ min: 8, max: 40 }), (text, size) => {
      const note = readNote(tokenizer, text);
      const points = [...text];
      expect(note.starts.map((at, i) => points.slice(at, note.ends[i]).join(''))).toEqual(
        note.written,
      );
      const plain = (own: string) => own.match(/[a-z0-9]/gi);
      expect(plain(note.written.join(''))).toEqual(plain(text));

      const passages = [...cutPassages(note, size)];
      expect(mapWords(passages, (_, word) => word)).toEqual([...note.written.keys()]);
      expect(passages.at(-1)?.runsOn ?? false).toBe(false);
      for (const { words, tokens } of passages) {
        expect(lengthOf(tokens)).toBeLessThanOrEqual(size);
        expect(note.tokenStarts[words.start]).toBeGreaterThanOrEqual(tokens.start);
        expect(note.tokenStarts[words.end - 1]).toBeLessThan(tokens.end);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  },
);
