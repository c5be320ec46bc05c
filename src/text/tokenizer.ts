export interface Encoding {
  readonly ids: Int32Array;
  /** A start and an end for each token, in code points of the original text. */
  readonly offsets: Int32Array;
}

export interface SpecialTokens {
  /** What the checkpoint's own tokenizer puts before a text: [CLS], <s>, or for GPT-2 nothing. */
  readonly opening: readonly number[];
  /** And after it: [SEP], </s>, or for a decoder nothing. */
  readonly closing: readonly number[];
  /** What a masked-language head fills in. A decoder has none. */
  readonly mask: number | undefined;
  /** What ends a text that a model writes. */
  readonly end: number | undefined;
}

export interface Tokenizer extends SpecialTokens {
  /** Adds no special tokens and never truncates. */
  encode(text: string): Encoding;
  /** Special tokens are spelt out. What normalisation removed, such as case, does not come back. */
  decode(ids: ArrayLike<number>): string;
  /** One more than the highest id. */
  readonly size: number;
  /** As the checkpoint states it, or else as inferred from its vocabulary. */
  readonly lowerCase: boolean;
}

/** The special tokens have the offsets 0, 0. */
export function withSpecialTokens(
  { opening, closing }: SpecialTokens,
  encoding: Encoding,
): Encoding {
  const ids = new Int32Array(opening.length + encoding.ids.length + closing.length);
  ids.set(opening);
  ids.set(encoding.ids, opening.length);
  ids.set(closing, ids.length - closing.length);
  const offsets = new Int32Array(2 * ids.length);
  offsets.set(encoding.offsets, 2 * opening.length);
  return { ids, offsets };
}
