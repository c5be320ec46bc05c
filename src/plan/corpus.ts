/** How much text a set of notes holds, in bytes and in tokens. */
import type { Breathe } from '../analysis/gram.ts';
import { drawSample } from '../analysis/sample.ts';
import type { Document } from '../data/document.ts';
import type { Tokenizer } from '../text/tokenizer.ts';

const SAMPLE_NOTES = 2000;

export interface Census {
  readonly notes: number;
  /** Of the text alone, in UTF-8. */
  readonly bytes: number;
  /** All the texts, or a seeded sample. */
  readonly sample: readonly string[];
}

export interface Corpus {
  readonly notes: number;
  readonly gigabytes: number;
  /** Without special tokens. */
  readonly tokens: number;
  readonly tokensPerGb: number;
  readonly charactersPerToken: number;
  /** How many notes were tokenized. */
  readonly sampled: number;
}

const utf8 = new TextEncoder();

/** Reads a stream of any length once. */
export async function takeCensus(
  documents: AsyncIterable<Document> | Iterable<Document>,
): Promise<Census> {
  let bytes = 0;
  async function* texts(): AsyncGenerator<string> {
    for await (const { text } of documents) {
      bytes += utf8.encode(text).length;
      yield text;
    }
  }
  const { items: sample, total: notes } = await drawSample(texts(), SAMPLE_NOTES, 0);
  return { notes, bytes, sample };
}

/** Undefined if the notes hold no token. */
export async function measureCorpus(
  { notes, bytes, sample }: Census,
  tokenizer: Pick<Tokenizer, 'encode'>,
  breathe?: Breathe,
): Promise<Corpus | undefined> {
  const seen = { tokens: 0, bytes: 0, characters: 0 };
  for (const text of sample) {
    seen.tokens += tokenizer.encode(text).ids.length;
    seen.bytes += utf8.encode(text).length;
    seen.characters += text.length;
    await breathe?.();
  }
  if (seen.tokens === 0) return undefined;
  return {
    notes,
    gigabytes: bytes / 1e9,
    tokens: Math.round((bytes * seen.tokens) / seen.bytes),
    tokensPerGb: Number(((1e9 * seen.tokens) / seen.bytes).toPrecision(4)),
    charactersPerToken: seen.characters / seen.tokens,
    sampled: sample.length,
  };
}
