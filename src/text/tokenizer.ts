export interface Encoding {
  readonly ids: Int32Array;
  /** A start and an end for each token, in code points of the original text. */
  readonly offsets: Int32Array;
}

export interface Tokenizer {
  /** Adds no special tokens and never truncates. */
  encode(text: string): Encoding;
  /** The id that opens a sequence: [CLS] or <s>. */
  readonly first: number;
  /** The id that closes a sequence: [SEP] or </s>. */
  readonly last: number;
  /** Whether the checkpoint's own tokenizer puts those two around a text. GPT-2's does not. */
  readonly encloses: boolean;
  /** One more than the highest id. */
  readonly size: number;
  /** As the checkpoint states it, or else as inferred from its vocabulary. */
  readonly lowerCase: boolean;
}

/** The special tokens have the offsets 0, 0. */
export function withSpecialTokens(tokenizer: Tokenizer, encoding: Encoding): Encoding {
  if (!tokenizer.encloses) return encoding;
  const ids = new Int32Array(encoding.ids.length + 2);
  ids[0] = tokenizer.first;
  ids.set(encoding.ids, 1);
  ids[ids.length - 1] = tokenizer.last;
  const offsets = new Int32Array(2 * ids.length);
  offsets.set(encoding.offsets, 2);
  return { ids, offsets };
}
