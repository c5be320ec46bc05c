/** Exact match and F1 for one answer, as SQuAD 2.0's evaluation script defines them. */
import { tally } from '../../group-by.ts';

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
  const [joined, counts] = [words.join(' '), tally(words)];
  const f1Of = (truth: readonly string[]): number => {
    let shared = 0;
    for (const [word, count] of tally(truth)) shared += Math.min(count, counts.get(word) ?? 0);
    return (2 * shared) / (words.length + truth.length);
  };
  return {
    exactMatch: Number(truths.some((truth) => truth.join(' ') === joined)),
    f1: truths.reduce((best, truth) => Math.max(best, f1Of(truth)), 0),
  };
}
