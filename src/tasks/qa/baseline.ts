/** The score to beat: the sentence that shares the most of a question's rarer words. It learns nothing. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import { foldWord } from '../../lexicon/fold.ts';
import { isGrammar, isNeverTerm } from '../../lexicon/ordinary.ts';
import { splitSentences } from '../../text/sentences.ts';
import { isAlphanumeric, scanWords } from '../../text/words.ts';
import type { Answer } from './decode.ts';

/** @returns The answer to a question, or null if no sentence shares a word with it. */
export function overlapReader(text: string): (question: string) => Answer | null {
  const points = new CodePoints(text);
  const sentences = splitSentences(text);
  const holders = new Map<string, number[]>();
  for (const [i, { start, end }] of sentences.entries()) {
    for (const word of contentWords(points.slice(start, end))) {
      if (!holders.get(word)?.push(i)) holders.set(word, [i]);
    }
  }

  return (question) => {
    const shared = new Map<number, number>();
    let [total, best] = [0, -1];
    for (const word of contentWords(question)) {
      const own = holders.get(word) ?? [];
      const weight = Math.log(1 + sentences.length / (own.length || 1));
      total += weight;
      for (const i of own) {
        shared.set(i, (shared.get(i) ?? 0) + weight);
        if ((shared.get(i) ?? 0) > (shared.get(best) ?? 0)) best = i;
      }
    }
    if (best < 0) return null;
    const { start, end } = sentences[best];
    return { start, end, text: points.slice(start, end), score: (shared.get(best) ?? 0) / total };
  };
}

function contentWords(text: string): Set<string> {
  const words = scanWords(text).written.filter(isAlphanumeric).map(foldWord);
  return new Set(words.filter((word) => !isGrammar(word) && !isNeverTerm(word)));
}
