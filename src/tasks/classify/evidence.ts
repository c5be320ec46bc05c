/** From what each word adds to a label's logit to the few phrases worth showing. */
import { softmax } from '../../train/logistic-math.ts';
import type { Evidence } from './types.ts';
import type { Word } from './words.ts';

/** What each word of a note adds to a label. */
export interface Credit {
  readonly label: string;
  readonly byWord: Float32Array;
}

/** Weaker words, as a share of the strongest, are noise to a reader. */
const FAINTEST = 0.2;
/** Of the note's words, shading more tells nothing. A short note may have `least` all the same. */
const SHOWN = { share: 0.15, least: 5 };
const JOINS_A_PHRASE = /^[ '’/-]?$/;

/**
 * Weights for the logits, such that their weighted sum moves as the log odds of `label` do. Among
 * exclusive labels, a word counts only for favouring this one over its likely rivals.
 */
export function contrastFor(
  label: number,
  logits: Float32Array,
  multiLabel: boolean,
): Float64Array {
  const rivals = multiLabel
    ? new Float64Array(logits.length)
    : softmax(logits.map((logit, i) => (i === label ? -Infinity : logit)));
  return rivals.map((share, i) => (i === label ? 1 : -share));
}

/** One column of `weight` [labels, width], summed under the contrast. */
export function contrasted(weight: Float32Array, contrast: Float64Array, column: number): number {
  const width = weight.length / contrast.length;
  return contrast.reduce((sum, share, label) => sum + share * weight[label * width + column], 0);
}

/** A word that speaks for several labels is shown for the one that it does most for. */
export function phrasesOf(words: readonly Word[], credits: readonly Credit[]): Evidence[] {
  if (credits.length === 0) return [];
  const best = words.map((_, i) => credits.reduce((a, b) => (b.byWord[i] > a.byWord[i] ? b : a)));
  const weights = Float32Array.from(best, ({ byWord }, i) => byWord[i]);
  const ranked = weights.toSorted().reverse();
  const shown = Math.max(SHOWN.least, Math.ceil(SHOWN.share * words.length));
  const least = Math.max(FAINTEST * ranked[0], ranked.at(shown - 1) ?? 0, Number.MIN_VALUE);

  const phrases: Evidence[] = [];
  words.forEach(({ start, end, gap }, i) => {
    if (!(weights[i] >= least)) return;
    const phrase = { start, end, label: best[i].label, weight: weights[i] / ranked[0] };
    const last = phrases.at(-1);
    const joins =
      last?.label === phrase.label && last.end === words[i - 1].end && JOINS_A_PHRASE.test(gap);
    if (joins) {
      phrases[phrases.length - 1] = { ...last, end, weight: Math.max(last.weight, phrase.weight) };
    } else phrases.push(phrase);
  });
  return phrases;
}
