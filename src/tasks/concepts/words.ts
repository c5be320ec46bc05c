/** The units that get a tag: runs of letters and digits, and each other mark by itself. */
import type { Range } from '../../data/annotations/types.ts';
import { countWhile, offsetsOf } from '../../text/code-points.ts';

/** Offsets count code points. */
export interface Words {
  readonly written: readonly string[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

/** In scripts that put no space between words, a span can end at any character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(
  String.raw`[[\p{L}\p{N}]--[${UNSPACED}]][[\p{L}\p{N}\p{M}\u00ad]--[${UNSPACED}]]*|[^\s\p{Cc}\p{Cf}]\p{M}*`,
  'gv',
);

export function splitWords(text: string): Words {
  const { toPoint } = offsetsOf(text);
  const words = { written: [] as string[], starts: [] as number[], ends: [] as number[] };
  for (const { 0: word, index } of text.matchAll(WORD)) {
    words.written.push(word);
    words.starts.push(toPoint(index));
    words.ends.push(toPoint(index + word.length));
  }
  return words;
}

/** The indices of the words that a stretch of the text touches. */
export function wordsIn({ starts, ends }: Words, { start, end }: Range): Range {
  return { start: countUpTo(ends, start), end: countUpTo(starts, end - 1) };
}

export function countUpTo(sorted: readonly number[], most: number): number {
  return countWhile(sorted.length, (i) => sorted[i] <= most);
}

/** A word has the first that fits, or else is a mark. */
const CASES = [
  /^[\p{Ll}\p{Lo}\p{M}]+$/u,
  /^\p{Lu}+$/u,
  /^\p{Lu}[\p{Ll}\p{M}]+$/u,
  /^\p{N}+$/u,
  /\p{N}/u,
  /\p{L}/u,
];
const LENGTHS = [1, 4, Infinity];

export const SHAPES = (CASES.length + 1) * LENGTHS.length;
export const SPACINGS = 4;

/** What a lower-casing tokenizer loses: "ALL" is a leukaemia, and "all" is not. */
export function shapeOf({ written }: Words, at: number): number {
  const word = written[at];
  const letters = 1 + CASES.findIndex((pattern) => pattern.test(word));
  return letters * LENGTHS.length + LENGTHS.findIndex((most) => word.length <= most);
}

/** Whether it touches the word before, and the word after. */
export function spacingOf({ starts, ends }: Words, at: number): number {
  return Number(ends[at - 1] === starts[at]) + 2 * Number(starts[at + 1] === ends[at]);
}
