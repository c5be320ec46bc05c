/** What the encoder reads, and how many rows and positions that takes. */
import { sum } from '../numbers.ts';
import { virtualTokens } from './adapter.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { Encoder } from './encoder.ts';

/** The ids of a text, without special tokens. The encoder adds those that the tokenizer would. */
export type Window = Int32Array;

/** Ids to read exactly as they are: special tokens, `softToken`s and all. */
export interface Tokens {
  readonly ids: Int32Array;
  /** Each token's type, where it is not 0. */
  readonly types?: Int32Array;
}

export type Sequence = Window | Tokens;

/** The id that stands for a row of the adapter's `softTokens`. It also turns that id back. */
export function softToken(row: number): number {
  return -1 - row;
}

/** A text between the special tokens, if its checkpoint has any. */
export function enclose(checkpoint: Checkpoint, window: Window): Tokens {
  const { opening, closing, end = 0 } = checkpoint.tokenizer;
  const ids = join(opening, window, closing);
  // GPT-2 has none, and an empty text still needs a state.
  return { ids: ids.length > 0 ? ids : Int32Array.of(end) };
}

/** Two texts as one sequence, such as a question and a passage. `secondStart` indexes its ids. */
export function pair(
  checkpoint: Checkpoint,
  first: Window,
  second: Window,
): Tokens & { readonly secondStart: number } {
  const { opening, closing } = checkpoint.tokenizer;
  const { doubleSeparator } = checkpoint.config.architecture;
  const separator = closing.length > 0 ? closing : opening;
  const before = join(opening, first, separator, doubleSeparator ? separator : []);
  const ids = join(before, second, closing);
  // The families that double the separator give every token the first type.
  const typed = !doubleSeparator && (checkpoint.weights.tokenTypes?.shape[0] ?? 0) > 1;
  const types = typed ? new Int32Array(ids.length).fill(1, before.length) : undefined;
  return { ids, types, secondStart: before.length };
}

/** The row of a window's first token, among those of its sequence. */
export function textStart({ checkpoint, adapter }: Encoder): number {
  return virtualTokens(adapter) + checkpoint.tokenizer.opening.length;
}

/** The rows that a sequence takes up: its tokens, the special ones and any virtual ones. */
export function sequenceLength(encoder: Encoder, sequence: Tokens | { length: number }): number {
  const own =
    'ids' in sequence ? sequence.ids.length : Math.max(1, specialTokens(encoder) + sequence.length);
  return virtualTokens(encoder.adapter) + own;
}

/** The most tokens of text that fit one sequence. */
export function longestWindow(encoder: Encoder): number {
  const { checkpoint, adapter } = encoder;
  const taken = virtualTokens(adapter) + (adapter?.prefix?.length ?? 0) + specialTokens(encoder);
  return checkpoint.config.positions - taken;
}

function specialTokens({ checkpoint: { tokenizer } }: Encoder): number {
  return tokenizer.opening.length + tokenizer.closing.length;
}

function join(...parts: ArrayLike<number>[]): Int32Array {
  const ids = new Int32Array(sum(parts, ({ length }) => length));
  let start = 0;
  for (const part of parts) {
    ids.set(part, start);
    start += part.length;
  }
  return ids;
}
