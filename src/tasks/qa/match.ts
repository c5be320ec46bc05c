/** Exact match and F1 for one answer, as SQuAD 2.0's evaluation script defines them. */

export interface Match {
  /** 1 or 0. */
  readonly exactMatch: number;
  readonly f1: number;
}

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const ARTICLES = /(?<![\p{L}\p{N}])(?:a|an|the)(?![\p{L}\p{N}])/gu;

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().replace(ASCII_PUNCTUATION, '').replace(ARTICLES, ' ');
  return plain.match(/\P{White_Space}+/gu) ?? [];
}

/** Each score is against the right answer that suits it best. No answer is an empty text, or list. */
export function matchOf(given: string, right: readonly string[]): Match {
  const words = wordsOf(given);
  const truths = right.map(wordsOf).filter((truth) => truth.length > 0);
  if (truths.length === 0) {
    const score = Number(words.length === 0);
    return { exactMatch: score, f1: score };
  }
  return {
    exactMatch: Number(truths.some((truth) => truth.join(' ') === words.join(' '))),
    f1: Math.max(...truths.map((truth) => f1Of(words, truth))),
  };
}

function f1Of(words: readonly string[], truth: readonly string[]): number {
  const left = new Map<string, number>();
  for (const word of truth) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of words) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  return (2 * shared) / (words.length + truth.length);
}
