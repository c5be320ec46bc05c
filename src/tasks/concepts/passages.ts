/** Cuts a note into the passages that the encoder reads, so that every word is in exactly one. */
import type { Range } from '../../data/annotations/types.ts';
import { splitSentences } from '../../text/sentences.ts';
import type { Tokenizer } from '../../text/tokenizer.ts';
import type { Hints } from './hints.ts';
import { splitWords, wordsIn, type Words } from './words.ts';

/** It lacks any word that the tokenizer drops. Two words may share a token. */
export interface Note extends Words {
  readonly ids: Int32Array;
  /** Each word's first token, and the one after its last. */
  readonly tokenStarts: readonly number[];
  readonly tokenEnds: readonly number[];
  /** The word after the last of each sentence. */
  readonly sentenceEnds: readonly number[];
  /** For each word, if it was read with any. */
  readonly hints?: Int32Array;
}

export interface Passage {
  readonly note: Note;
  /** Those that it tags. */
  readonly words: Range;
  /** Those that it reads. */
  readonly tokens: Range;
  /** It ends in the middle of a sentence, so a span may run on into the next passage. */
  readonly runsOn: boolean;
}

/** Where a sentence has to be cut, this share of a window on each side is only context. */
const MARGIN = 1 / 8;

export function readNote(tokenizer: Tokenizer, text: string, hints?: Hints): Note {
  const { ids, offsets } = tokenizer.encode(text);
  const all = splitWords(text);
  const [kept, tokenStarts, tokenEnds]: number[][] = [[], [], []];
  for (let word = 0, first = 0; word < all.starts.length; word++) {
    while (first < ids.length && offsets[2 * first + 1] <= all.starts[word]) first++;
    let end = first;
    while (end < ids.length && offsets[2 * end] < all.ends[word]) end++;
    if (end === first) continue;
    kept.push(word);
    tokenStarts.push(first);
    tokenEnds.push(end);
  }
  const pick = <T>(values: readonly T[]): T[] => kept.map((word) => values[word]);
  const words = { written: pick(all.written), starts: pick(all.starts), ends: pick(all.ends) };
  const ends = splitSentences(text).map((sentence) => wordsIn(words, sentence).end);
  const sentenceEnds = [...new Set([...ends, kept.length])].filter((end) => end > 0);
  return { ...words, ids, tokenStarts, tokenEnds, sentenceEnds, hints: hints?.of(text, words) };
}

/**
 * Whole sentences where they fit in `size` tokens.
 * @param aim How many tokens to fill the next passage to.
 */
export function* cutPassages(note: Note, size: number, aim = () => size): Generator<Passage> {
  const { tokenStarts, tokenEnds, sentenceEnds } = note;
  for (let sentence = 0, start = 0; sentence < sentenceEnds.length; sentence++) {
    const last = tokenStarts[start] + aim();
    while (tokenEnds[sentenceEnds[sentence + 1] - 1] <= last) sentence++;
    const words = { start, end: sentenceEnds[sentence] };
    const tokens = { start: tokenStarts[start], end: tokenEnds[words.end - 1] };
    if (tokens.end - tokens.start <= size) yield { note, words, tokens, runsOn: false };
    else yield* cutSentence({ note, words, tokens }, size);
    start = words.end;
  }
}

function* cutSentence(whole: Omit<Passage, 'runsOn'>, size: number): Generator<Passage> {
  const { note } = whole;
  const { tokenStarts, tokenEnds } = note;
  const margin = Math.floor(MARGIN * size);
  for (let start = whole.words.start, end = start + 1; start < whole.words.end; start = end++) {
    const wanted = Math.min(tokenStarts[start] - margin, whole.tokens.end - size);
    const from = Math.max(whole.tokens.start, wanted);
    const to = from + size;
    const last = to === whole.tokens.end ? to : to - margin;
    while (end < whole.words.end && tokenEnds[end] <= last) end++;
    const runsOn = end < whole.words.end;
    yield { note, words: { start, end }, tokens: { start: from, end: to }, runsOn };
  }
}

export function idsOf({ note, tokens }: Passage): Int32Array {
  return note.ids.subarray(tokens.start, tokens.end);
}

export function lengthOf({ start, end }: Range): number {
  return end - start;
}

/** A value for each word of the passages, in order. */
export function mapWords<Own extends Passage, T>(
  passages: readonly Own[],
  value: (passage: Own, word: number, index: number) => T,
): T[] {
  return passages.flatMap((passage, i) =>
    Array.from({ length: lengthOf(passage.words) }, (_, k) =>
      value(passage, passage.words.start + k, i),
    ),
  );
}
