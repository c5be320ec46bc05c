import { Tokenizer as Native } from 'tokenizers';
import { expect } from 'vitest';
import { withSpecialTokens, type Tokenizer } from '../tokenizer.ts';

/** Encodes with Hugging Face's own tokenizer. Each token is [id, start, end]. */
export function referenceFor(json: string) {
  const native = Native.fromString(json);
  native.disableTruncation();
  native.disablePadding();
  return async (text: string) => {
    const encoding = await native.encode(text);
    const offsets = encoding.getOffsets();
    return encoding.getIds().map((id, i) => [id, ...offsets[i]]);
  };
}

export function tokensOf(tokenizer: Tokenizer, text: string) {
  const { ids, offsets } = withSpecialTokens(tokenizer, tokenizer.encode(text));
  return Array.from(ids, (id, i) => [id, offsets[2 * i], offsets[2 * i + 1]]);
}

/** As `toEqual`, which is too slow for millions of tokens. */
export function expectSameTokens(found: number[][], expected: number[][]) {
  const same = (token: number[], i: number) => token.every((value, j) => value === expected[i][j]);
  if (found.length !== expected.length || !found.every(same)) expect(found).toEqual(expected);
}
