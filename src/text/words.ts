/** Cuts text into the words and marks over which terms and cues are matched. */
import { isWrapped } from './lines.ts';
import { detach, SLOTS } from './remember.ts';

/**
 * Letters and digits are separate words, so that "B12" is "B 12". Any other mark is a word too, but
 * for quotation marks, a hyphen within a compound and the stop after an initial. The end of a line
 * is `\n`, unless the line was wrapped.
 */
export interface Words {
  readonly written: string[];
  /** In UTF-16 units. */
  readonly starts: number[];
  readonly ends: number[];
  /** Each word's place in a cache of `SLOTS` entries. Different words may share one. */
  readonly slots: number[];
}

const [UNKNOWN, LETTER, DIGIT, SPACE, BREAK, HYPHEN, QUOTE, MARK] = [0, 1, 2, 3, 4, 5, 6, 7];
const PATTERNS: [RegExp, number][] = [
  // These scripts have no spaces, so each character is a word.
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\t]/u, MARK],
  [/['"‘’“”`´ʼ]/, QUOTE],
  [/[\p{L}\p{M}\u00ad]/u, LETTER],
  [/\p{N}/u, DIGIT],
  [/[\n\r\v\f\u0085\u2028\u2029]/, BREAK],
  [/[\s\p{Cf}_®™]/u, SPACE],
  [/[-‐‑–−]/, HYPHEN],
];
const kinds = new Uint8Array(0x110000);
/** The last word in each slot. Using it again saves making a string, and lets caches compare pointers. */
const recent = new Array<string>(SLOTS).fill('');

function kindOf(point: number | undefined): number {
  if (point === undefined) return SPACE;
  if (kinds[point] === UNKNOWN) {
    const character = String.fromCodePoint(point);
    kinds[point] = PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? MARK;
  }
  return kinds[point];
}

/** Whether a word is made of letters or digits. */
export function isAlphanumeric(word: string): boolean {
  return kindOf(word.codePointAt(0)) <= DIGIT;
}

function isAt(text: string, start: number, end: number, word: string): boolean {
  if (word.length !== end - start) return false;
  for (let at = start; at < end; at++) {
    if (text.charCodeAt(at) !== word.charCodeAt(at - start)) return false;
  }
  return true;
}

export function scanWords(text: string): Words {
  const words: Words = { written: [], starts: [], ends: [], slots: [] };
  const kindAt = (at: number): number => kindOf(text.codePointAt(at));
  const add = (
    word: string,
    start: number,
    end: number,
    slot = word.charCodeAt(0) % SLOTS,
  ): void => {
    words.written.push(word);
    words.slots.push(slot);
    words.starts.push(start);
    words.ends.push(end);
  };
  let [wordStart, wordEnd] = [-1, -1];
  for (let start = 0, end = 0; start < text.length; start = end) {
    const first = text.codePointAt(start) as number;
    const kind = kindOf(first);
    end += first > 0xffff ? 2 : 1;
    if (kind <= DIGIT) {
      let hash = first;
      while (end < text.length) {
        const point = text.codePointAt(end) as number;
        const next = kindOf(point);
        if (next === kind) end += point > 0xffff ? 2 : 1;
        else if (next === QUOTE && kind === LETTER && kindAt(end + 1) === LETTER) end++;
        else break;
        hash = Math.imul(hash, 0x01000193) ^ point;
      }
      const slot = (hash ^ (hash >>> 15)) & (SLOTS - 1);
      if (!isAt(text, start, end, recent[slot])) recent[slot] = detach(text.slice(start, end));
      add(recent[slot], start, end, slot);
      wordStart = start;
      wordEnd = end;
    } else if (kind === BREAK) {
      if (text.startsWith('\r\n', start)) end++;
      if (!isWrapped(text, start, end)) add('\n', start, end);
    } else if (kind === HYPHEN) {
      if (wordEnd !== start || kindAt(end) > DIGIT) add('-', start, end);
    } else if (kind === MARK) {
      const followsInitial =
        wordEnd === start && wordStart === start - 1 && kindAt(start - 1) === LETTER;
      const isInitialStop =
        first === 0x2e &&
        followsInitial &&
        /^(?: ?\p{Ll}|\p{Lu}\b)/u.test(text.slice(end, end + 2));
      if (!isInitialStop) add(text.slice(start, end), start, end);
    }
  }
  return words;
}

/** Whether the place before a word is inside a run of letters and digits, such as "T2DM". */
export function splitsWord({ written, starts, ends }: Words, at: number): boolean {
  if (at === 0 || at === written.length || ends[at - 1] < starts[at]) return false;
  return isAlphanumeric(written[at - 1]) && isAlphanumeric(written[at]);
}
