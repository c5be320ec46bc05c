/** What byte-level BPE does before it joins anything: splits words, and writes bytes as letters. */
import { CLASSES, LETTER, NUMBER, SPACE } from './characters.ts';

export const BLANK = 0x20;
const APOSTROPHE = 0x27;
/** The kind of a character that is no space, letter or number. */
const SYMBOL = 0;
const CONTRACTION = /^'(s|t|re|ve|m|ll|d)/u;
const CONTRACTION_IN_ANY_CASE = new RegExp(CONTRACTION, 'iu');

/** The character that stands for each byte in a vocabulary: itself if it is visible in Latin-1. */
export const ALPHABET = ((): Int32Array => {
  let spare = 0x100;
  return Int32Array.from({ length: 256 }, (_, byte) =>
    byte <= BLANK || (byte >= 0x7f && byte <= 0xa0) || byte === 0xad ? spare++ : byte,
  );
})();

const utf8 = new TextEncoder();

export function bytesOf(code: number): Uint8Array {
  return utf8.encode(String.fromCodePoint(code));
}

/** Where the word at `start` ends, over the reference's classes of characters. */
export type WordEnd = (text: Int32Array, start: number) => number;

/** `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+` */
export const gpt2WordEnd: WordEnd = (text, start) => {
  const contraction = contractionAt(text, start, CONTRACTION);
  if (contraction > 0) return start + contraction;
  const kind = kindAt(text, text[start] === BLANK && start + 1 < text.length ? start + 1 : start);
  const end = runEnd(text, start + 1, kind);
  return kind === SPACE ? beforeLastSpace(text, start, end) : end;
};

/** SmolLM's: each digit by itself, and GPT-2's words in the stretches between. */
export const digitWordEnd: WordEnd = (text, start) => {
  if (kindAt(text, start) === NUMBER) return start + 1;
  const end = runEnd(text, start, SPACE);
  return end < text.length && kindAt(text, end) === NUMBER ? end : gpt2WordEnd(text, start);
};

export const LLAMA_3_PATTERN = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** By `LLAMA_3_PATTERN`. */
export const llama3WordEnd: WordEnd = (text, start) => {
  const contraction = contractionAt(text, start, CONTRACTION_IN_ANY_CASE);
  if (contraction > 0) return start + contraction;
  const kind = kindAt(text, start);
  const next = start + 1 < text.length ? kindAt(text, start + 1) : SPACE;
  if (kind === NUMBER) return runEnd(text.subarray(0, start + 3), start, NUMBER);
  if (kind === LETTER || (next === LETTER && !isBreak(text[start]))) {
    return runEnd(text, start + 1, LETTER);
  }
  if (kind === SYMBOL || (text[start] === BLANK && next === SYMBOL)) {
    let end = runEnd(text, start + 1, SYMBOL);
    while (isBreak(text[end])) end++;
    return end;
  }
  const end = runEnd(text, start, SPACE);
  for (let at = end; at > start; at--) if (isBreak(text[at - 1])) return at;
  return beforeLastSpace(text, start, end);
};

function kindAt(text: Int32Array, at: number): number {
  return CLASSES[text[at]] & (SPACE | LETTER | NUMBER);
}

function runEnd(text: Int32Array, at: number, kind: number): number {
  while (at < text.length && kindAt(text, at) === kind) at++;
  return at;
}

/** The last of a run of spaces is left to open the next word. */
function beforeLastSpace(text: Int32Array, start: number, end: number): number {
  return end < text.length && end - start > 1 ? end - 1 : end;
}

/** Its length, or 0. */
function contractionAt(text: Int32Array, at: number, pattern: RegExp): number {
  if (text[at] !== APOSTROPHE) return 0;
  return pattern.exec(String.fromCodePoint(...text.subarray(at, at + 3)))?.[0].length ?? 0;
}

function isBreak(code: number): boolean {
  return code === 0x0a || code === 0x0d;
}
