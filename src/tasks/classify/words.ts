/** The words of a note, as the baseline counts them and as evidence marks them. */

/** Han is written without spaces, so each character is a word. So is the plus of "ER+". */
const WORD = /[\p{sc=Han}+]|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}]){1,40}/gu;

function plain(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export function plainWords(text: string): string[] {
  return plain(text).match(WORD) ?? [];
}

export interface Word {
  readonly plain: string;
  /** In code points of the original text. */
  readonly start: number;
  readonly end: number;
  /** What lies between it and the word before. */
  readonly gap: string;
}

export function findWords(text: string): Word[] {
  let [index, end] = [0, 0];
  return Array.from(text.matchAll(WORD), ({ 0: word, index: found }) => {
    const gap = text.slice(index, found);
    const start = end + [...gap].length;
    [index, end] = [found + word.length, start + [...word].length];
    return { plain: plain(word), start, end, gap };
  });
}

export interface Wording {
  readonly words: number;
  /** The share of its distinct words that are in the vocabulary. */
  readonly known: number;
}

export function wordingOf(text: string, vocabulary: { has(word: string): boolean }): Wording {
  const words = plainWords(text);
  const distinct = [...new Set(words)];
  const known = distinct.filter((word) => vocabulary.has(word)).length;
  // As a model's floor is saved, so that a tie with it stays a tie.
  return { words: words.length, known: Math.fround(known / (distinct.length + 1)) };
}
