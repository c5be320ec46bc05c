/** A report as folded words, with what scanning and line breaks did to it undone. */
import type { Range } from '../../../data/annotations/types.ts';
import { scoreCodes } from './score-codes.ts';
import { stageCodes } from './stage-codes.ts';

/** A word, a number or a mark, and where it was. Offsets count code points. */
export interface Word extends Range {
  readonly text: string;
}

/** "20mm" and "grade2" are two words each, but a clone such as 6F11, or a block such as A3, is one. */
const WORD = /\d+(?:\.\d+)?(?!\d|\p{L}\d)|[\p{L}\p{M}]{2,}|[\p{L}\p{M}\p{N}]+|[<>]\/?=|\n|\S/gu;
const MARKS: Record<string, string> = { '\n': '.', '≥': '>=', '≤': '<=', '>/=': '>=', '</=': '<=' };
/** No sentence ends in one of these, so a stop after it is a line break. */
const UNFINISHED =
  /^(?:[.,;:(/]|and|or|is|are|was|were|be|been|has|have|as|for|of|to|the|with|in|by|than|not|\p{L}+(?:ate|ak|or|ong)ly)$/u;
const HANGING = /^(?:, \w+-)?,? (?:and|or) \w+-\p{L}{3}/iu;
const ROMAN = ['i', 'ii', 'iii', 'iv'];

export function wordsOf(original: string): Word[] {
  // With one unit for each character, indices count code points.
  const text = original.replace(/[\u{10000}-\u{10FFFF}]/gu, '\uFFFD');
  const words: Word[] = [];
  const add = (word: Word): void => {
    words.push(word);
    shorten(words);
  };
  let from = 0;
  const addUpTo = (limit: number): void => {
    for (const match of text.slice(from, limit).matchAll(WORD)) {
      const start = from + match.index;
      const end = start + match[0].length;
      const folded = fold(match[0]);
      const isBreak =
        folded === '.' &&
        (UNFINISHED.test(words.at(-1)?.text ?? '.') ||
          /^ *\p{Ll}{2}/u.test(text.slice(end, end + 8)));
      // The first hyphen of "ER- and PR-positive" is no minus.
      const isHanging = folded === '-' && HANGING.test(text.slice(end, end + 40));
      if (!isBreak && !isHanging) add({ text: folded, start, end });
    }
  };
  const codes = [...stageCodes(text), ...scoreCodes(text)].sort((a, b) => a.start - b.start);
  for (const { text: code, start, end } of codes) {
    if (start < from) continue;
    addUpTo(start);
    for (const part of code.split(' ')) add({ text: part, start, end });
    from = end;
  }
  addUpTo(text.length);
  return words;
}

function fold(word: string): string {
  if (Object.hasOwn(MARKS, word)) return MARKS[word];
  const lower = word.toLowerCase();
  if (/^[ -~]+$/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[‐-―−]/, '-');
}

/** Gives one form to the last few words, where they are a comparison, a fraction or a range. */
function shorten(words: Word[]): void {
  const [earlier, first, middle, last] = [-4, -3, -2, -1].map((at) => words.at(at));
  if (!middle || !last) return;
  const replace = (count: number, text: string): void => {
    const [{ start }] = words.splice(-count);
    words.push({ text, start, end: last.end });
  };
  if (last.text === 'than' && /^(?:less|fewer)$/.test(middle.text)) return replace(2, '<');
  if (last.text === 'than' && /^(?:more|greater)$/.test(middle.text)) return replace(2, '>');
  if (last.text === 'of' && middle.text === 'out') return replace(2, 'of');
  const high = numeral(last.text);
  if (high === undefined) return;
  if (/^(?:under|below)$/.test(middle.text)) words[words.length - 2] = { ...middle, text: '<' };
  const low = first && numeral(first.text);
  if (low === undefined || low > high) return;
  if (middle.text === 'of') words[words.length - 2] = { ...middle, text: '/' };
  // The 2 of "HER-2" starts no range.
  const isNamePart = /[-\p{L}]$/u.test(earlier?.text ?? '') && earlier?.end === first?.start;
  const isRange = middle.text === 'to' || (middle.text === '-' && first?.end === last.start - 1);
  if (isRange && !isNamePart) replace(3, last.text);
}

/** The value of a number in digits, or of a small Roman one. */
export function numeral(text: string): number | undefined {
  if (/^\d+(?:\.\d+)?$/.test(text)) return Number(text);
  return ROMAN.includes(text) ? ROMAN.indexOf(text) + 1 : undefined;
}
