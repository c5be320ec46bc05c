/** A note's words, and the runs of them that could be phrases. */
import type { Range } from '../data/annotations/types.ts';
import { splitWords } from '../tasks/concepts/words.ts';
import { definitions } from '../text/abbreviations.ts';
import { countWhile, offsetsOf } from '../text/code-points.ts';
import { rememberWords } from '../text/remember.ts';
import { isAlphanumeric, scanWords, splitsWord } from '../text/words.ts';
import { isFunctionWord } from './function-words.ts';

export interface Word extends Range {
  readonly text: string;
  /** What parts it from the word before: a space, a hyphen, or a mark that no phrase crosses. */
  readonly gap: string;
  readonly isFunction: boolean;
}

const MOST_WORDS = 5;
const LONGEST_WORD = 50;
const LETTER = /\p{L}/u;
const isFunction = rememberWords((word) => Number(isFunctionWord(word)));

export function wordsOf(text: string): Word[] {
  const scanned = scanWords(text);
  const { written, starts, ends } = scanned;
  const { toPoint } = offsetsOf(text);
  const words: Word[] = [];
  let mark: string | undefined = '\n';
  for (let first = 0, last = 0; first < written.length; first = ++last) {
    if (!isAlphanumeric(written[first])) {
      mark ??= written[first];
      continue;
    }
    // The scanner cuts "T2DM" in three.
    while (splitsWord(scanned, last + 1)) last++;
    const word = text.slice(starts[first], ends[last]);
    words.push({
      text: word,
      start: toPoint(starts[first]),
      end: toPoint(ends[last]),
      gap: mark ?? (/\s/.test(text.slice(ends[first - 1], starts[first])) ? ' ' : '-'),
      isFunction: isFunction(word) === 1,
    });
    mark = undefined;
  }
  return words;
}

/** Whether a phrase could run on from the word before into this one. */
export function joins(word: Word | undefined): word is Word {
  return word !== undefined && (word.gap === ' ' || word.gap === '-');
}

/**
 * The indices of the first and last word of each run that could be a phrase. It crosses no
 * punctuation, its only function word is an inner "of", and it is more than a quantity.
 */
export function* runsOf(words: readonly Word[]): Generator<[first: number, last: number]> {
  for (const [first, opening] of words.entries()) {
    if (opening.isFunction) continue;
    // A number opens a phrase only as in "5-FU".
    if (!LETTER.test(opening.text) && words[first + 1]?.gap !== '-') continue;
    let letters = 0;
    for (let last = first; last < first + MOST_WORDS; last++) {
      const word = words[last];
      if ((last > first && !joins(word)) || word.text.length > LONGEST_WORD) break;
      if (word.text === 'of') continue;
      // A letter may close a phrase, as in "vitamin A".
      if (word.isFunction && !/^[AI]$/.test(word.text)) break;
      if (LETTER.test(word.text)) letters += word.text.length;
      if (letters > 1) yield [first, last];
    }
  }
}

/**
 * As in "acute renal failure (ARF)": the indices of the long form's first and last word, and of the
 * last word of the short form, which comes next. The long form is one that could be a phrase.
 */
export function* definitionsIn(
  text: string,
  words: readonly Word[],
): Generator<{ first: number; last: number; end: number }> {
  const units = splitWords(text);
  const before = (unit: number): number =>
    countWhile(words.length, (i) => words[i].end <= units.starts[unit]);
  for (const { long, short } of definitions(units)) {
    const [first, last, end] = [before(long.start), before(long.end) - 1, before(short.end) - 1];
    if (first > last || last >= end || words[first].isFunction) continue;
    if (words.slice(first + 1, last + 1).every(joins)) yield { first, last, end };
  }
}
