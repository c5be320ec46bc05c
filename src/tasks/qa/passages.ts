/** A question beside a passage of a note: how the note is cut, and the pass that scores each token. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Range } from '../../data/annotations/types.ts';
import { UserError } from '../../errors.ts';
import { virtualTokens } from '../../model/adapter.ts';
import { encode, longestWindow, sequenceLength, type Encoder } from '../../model/encoder.ts';
import { pair, type Tokens } from '../../model/sequence.ts';
import type { Random } from '../../random.ts';
import type { AnswerHead } from './head.ts';
import type { Reading } from './reading.ts';

export interface Reader extends Reading {
  readonly encoder: Encoder;
  readonly head: AnswerHead;
}

/** A run of a note's tokens, from `start` to `end`, after a question. */
export interface Passage extends Range {
  readonly tokens: Tokens;
  /** How many rows of states it takes up. */
  readonly rows: number;
  /** The row that stands for "no answer here". */
  readonly emptyRow: number;
  /** The row of the note's token `start`. */
  readonly firstRow: number;
  /** The rows before the question's closing token, which a Longformer makes global. */
  readonly questionRows: number;
}

const NOTHING = new Int32Array(0);

/** The tokens of a note that fit beside a question. A long question widens the window, if it can. */
export function roomBeside({ encoder, window }: Reader, question: Int32Array): number {
  const { checkpoint } = encoder;
  const taken = pair(checkpoint, question, NOTHING).ids.length;
  const { opening, closing } = checkpoint.tokenizer;
  const longest = longestWindow(encoder) + opening.length + closing.length;
  if (taken > 0.75 * longest) {
    throw new UserError(
      `A question of ${question.length} tokens leaves too little of the model's ${longest} for the note; shorten it.`,
    );
  }
  return Math.min(Math.max(window - taken, Math.ceil(window / 2)), longest - taken);
}

/** Ranges of at most `room` that cover `length` tokens. They overlap by no more than half. */
export function overlapping(length: number, room: number, overlap: number): Range[] {
  const step = room - Math.min(overlap, Math.floor(room / 2));
  const count = length === 0 ? 0 : 1 + Math.max(0, Math.ceil((length - room) / step));
  return Array.from({ length: count }, (_, i) => ({
    start: i * step,
    end: Math.min(i * step + room, length),
  }));
}

export function passageOf(
  encoder: Encoder,
  question: Int32Array,
  note: Int32Array,
  { start, end }: Range,
): Passage {
  const { checkpoint, adapter } = encoder;
  const tokens = pair(checkpoint, question, note.subarray(start, end));
  const emptyRow = virtualTokens(adapter);
  return {
    start,
    end,
    tokens,
    rows: sequenceLength(encoder, tokens),
    emptyRow,
    firstRow: emptyRow + tokens.secondStart,
    questionRows: emptyRow + checkpoint.tokenizer.opening.length + question.length,
  };
}

/** Start and end logits, [rows, 2], for passages laid end to end. */
export function passageLogits(
  { encoder, head }: Reader,
  passages: readonly Passage[],
  noise?: Random,
): Tensor2D {
  const statesOf = (some: readonly Passage[]): Tensor2D =>
    encode(
      { ...encoder, globalTokens: some[0].questionRows },
      some.map(({ tokens }) => tokens),
      noise,
    );
  // One pass has one number of global rows, and questions differ in length.
  const oneByOne = encoder.checkpoint.config.architecture.modules.globalQkv && passages.length > 1;
  return tf.tidy(() =>
    oneByOne
      ? tf.concat(passages.map((passage) => head.logits(statesOf([passage]))))
      : head.logits(statesOf(passages)),
  );
}
