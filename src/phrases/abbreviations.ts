/** Finds definitions such as "acute renal failure (ARF)", much as Schwartz and Hearst (2003) do. */
import { joins, type Word } from './words.ts';

/** Indices of words: the first and last of the long form. The short form is the one after. */
export interface Definition {
  readonly first: number;
  readonly last: number;
  /** The last word of the short form, which may have several, as in "5-FU". */
  readonly end: number;
}

const MOST_LETTERS = 10;

export function* definitionsIn(words: readonly Word[]): Generator<Definition> {
  for (const [at, { gap }] of words.entries()) {
    if (gap !== '(') continue;
    let end = at;
    while (words[end + 1]?.gap === '-' && end - at < MOST_LETTERS) end++;
    if (joins(words[end + 1])) continue;
    const short = words.slice(at, end + 1).reduce((all, { text }) => all + text, '');
    if (short.length < 2 || short.length > MOST_LETTERS || !/\p{Lu}/u.test(short)) continue;
    const first = openingOf(short.toLowerCase(), words, at - 1);
    if (first === undefined) continue;
    if (words[at - 1].end - words[first].start > short.length + 1)
      yield { first, last: at - 1, end };
  }
}

/** The nearest word that begins with the first letter, and is followed by the others in order. */
function openingOf(short: string, words: readonly Word[], last: number): number | undefined {
  let long = '';
  for (let first = last; first >= 0 && last - first < short.length + 2; first--) {
    long = words[first].text.toLowerCase() + long;
    if (!words[first].isFunction && long[0] === short[0] && spells(long, short)) return first;
    if (!joins(words[first])) return undefined;
  }
  return undefined;
}

function spells(long: string, short: string): boolean {
  let from = 0;
  return short.split('').every((letter) => (from = long.indexOf(letter, from) + 1) > 0);
}
