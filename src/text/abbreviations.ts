/** Finds abbreviations that a note defines, as in "atrial fibrillation (AF)", by matching their letters. */

/** A note's words, among which each mark is one. */
interface Words {
  readonly written: readonly string[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

interface Range {
  readonly start: number;
  readonly end: number;
}

/** Both count words. */
export interface Definition {
  readonly short: Range;
  readonly long: Range;
}

/** As "5-FU" has three. */
const MOST_WORDS = 5;
const SHORT_FORM = /^(?=.*\p{Lu})[\p{L}\p{N}][\p{L}\p{N}-]{1,9}$/u;

export function* definitions({ written, starts, ends }: Words): Generator<Definition> {
  for (const [bracket, word] of written.entries()) {
    if (word !== '(') continue;
    const start = bracket + 1;
    const length = written.slice(start, start + MOST_WORDS + 1).findIndex((w) => ');,'.includes(w));
    if (length < 1) continue;
    const short = written.slice(start, start + length).join('');
    const hasSpace = ends[start + length - 1] - starts[start] > short.length;
    if (hasSpace || !SHORT_FORM.test(short)) continue;
    const from = Math.max(0, bracket - 2 * short.length - 1);
    const first = firstWordOf(short, written.slice(from, bracket));
    if (first === undefined) continue;
    yield { short: { start, end: start + length }, long: { start: from + first, end: bracket } };
  }
}

/** Where the fewest last words start that hold all the letters in order, the first as an initial. */
function firstWordOf(short: string, before: readonly string[]): number | undefined {
  const letters = short.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
  let next = letters.length - 1;
  for (let at = before.length - 1; at >= 0; at--) {
    const word = before[at].toLowerCase();
    for (let i = word.length - 1; i >= 0; i--) {
      if (word[i] !== letters[next] || (next === 0 && i > 0)) continue;
      if (next-- === 0) return at;
    }
  }
  return undefined;
}
