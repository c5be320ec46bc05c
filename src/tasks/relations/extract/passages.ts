/** The passages that the extractor reads, and the stretches of words in them that could be spans. */
import type { Range } from '../../../data/annotations/types.ts';
import { cutPassages, type Note, type Passage } from '../../concepts/passages.ts';
import { countUpTo } from '../../concepts/words.ts';
import type { Graph } from '../types.ts';

/** Its spans count words. */
export interface Lesson extends Graph {
  readonly note: Note;
}

/** Its `words` are all that it reads, and those before `own` belong to the passage before. */
export interface Overlapping extends Passage {
  /** It answers for the spans that end in these words, and for their links to earlier ones. */
  readonly own: Range;
}

/** @param reach Tokens to read again. At most a third of `size` is spent on them. */
export function* overlapping(
  note: Note,
  size: number,
  reach: number,
  aim?: (room: number) => number,
): Generator<Overlapping> {
  const { tokenStarts, tokenEnds } = note;
  const again = Math.min(reach, Math.floor(size / 3));
  const room = size - again;
  for (const passage of cutPassages(note, room, aim && (() => aim(room)))) {
    const { words: own, tokens } = passage;
    let { start, end } = own;
    while (tokenStarts[start - 1] >= tokens.start - again) start--;
    while (tokenEnds[end] <= tokens.end) end++;
    const read = { start: tokenStarts[start], end: tokens.end };
    yield { ...passage, own, words: { start, end }, tokens: read };
  }
}

export function sentenceOf({ sentenceEnds }: Note, word: number): number {
  return countUpTo(sentenceEnds, word);
}

/** Every stretch of at most `widest` words that lies in one sentence and is the passage's own. */
export function stretchesOf({ note, words, own }: Overlapping, widest: number): Range[] {
  const stretches: Range[] = [];
  for (let end = own.start + 1; end <= own.end; end++) {
    const opening = note.sentenceEnds[sentenceOf(note, end - 1) - 1] ?? 0;
    const first = Math.max(words.start, opening, end - widest);
    for (let start = end - 1; start >= first; start--) stretches.push({ start, end });
  }
  return stretches;
}

export function isInside(span: Range, { words, own }: Overlapping): boolean {
  return span.start >= words.start && span.end <= own.end;
}

export function isOwn(span: Range, passage: Overlapping): boolean {
  return isInside(span, passage) && span.end > passage.own.start;
}
