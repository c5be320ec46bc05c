/** What byte-level BPE does before it joins anything: splits words, and writes bytes as letters. */
import { CLASSES, LETTER, NUMBER, SPACE } from './characters.ts';

export const BLANK = 0x20;
const APOSTROPHE = 0x27;
const KIND = SPACE | LETTER | NUMBER;
const CONTRACTIONS = ['s', 't', 're', 've', 'm', 'll', 'd'];

/** The character that stands for each byte in a vocabulary: itself if it is visible in Latin-1. */
export const ALPHABET = ((): Int32Array => {
  let spare = 0x100;
  return Int32Array.from({ length: 256 }, (_, byte) =>
    byte <= BLANK || (byte >= 0x7f && byte <= 0xa0) || byte === 0xad ? spare++ : byte,
  );
})();

/**
 * Where the word at `start` ends, by GPT-2's pattern over the reference's classes of characters:
 * `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`
 */
export function wordEnd(text: Int32Array, start: number): number {
  let end = start + 1;
  if (text[start] === APOSTROPHE) {
    const ending = String.fromCodePoint(...text.subarray(end, end + 2));
    const contraction = CONTRACTIONS.find((letters) => ending.startsWith(letters));
    if (contraction) return end + contraction.length;
  }
  const kind = CLASSES[text[text[start] === BLANK && end < text.length ? end : start]] & KIND;
  while (end < text.length && (CLASSES[text[end]] & KIND) === kind) end++;
  // The last of a run of spaces is left to open the next word.
  return kind === SPACE && end < text.length && end - start > 1 ? end - 1 : end;
}
