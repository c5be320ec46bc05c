/** How much work a run does by default, so that it takes minutes however long the notes are. */
import { CodePoints } from '../../data/annotations/offsets.ts';
import { Random } from '../../random.ts';
import { sampleOf } from '../classify/budget.ts';
import { characters } from '../job.ts';
import type { QaOptions } from './options.ts';
import type { Marked } from './questions.ts';

const EPOCHS = 4;
const LEAST_STEPS = 30;
/** Tokens, in all the steps. */
const MOST_TRAINED = 2.5e5;
/** Characters read to score a model, unless that would leave fewer questions than the least. */
const SCORED = { most: 5e5, least: 20 };
const VALIDATED = { questions: 48, characters: 2000 };
/** Questions with an answer, and as many without, below which a line would be fitted to chance. */
const LEAST_OF_EACH = 10;

export function countSteps(
  { epochExamples, epochTokens }: { epochExamples: number; epochTokens: number },
  { epochs, batchSize }: { epochs?: number; batchSize: number },
): number {
  const passes = epochs ?? Math.min(EPOCHS, MOST_TRAINED / epochTokens);
  return Math.max(epochs ? 1 : LEAST_STEPS, Math.ceil((passes * epochExamples) / batchSize));
}

/** A sample of the questions that can be read whole. */
export function withinBudget<T extends { text: string }>(
  asks: readonly T[],
  random: Random,
): readonly T[] {
  const affordable = Math.floor((asks.length * SCORED.most) / (characters(asks) || 1));
  return sampleOf(asks, Math.max(SCORED.least, affordable), random);
}

/** Of the validation questions: those `watched` in training, and those `weighed` to fit the line for "no answer". */
export function checksOf(
  validation: readonly Marked[],
  { seed, abstain }: QaOptions,
): Record<'watched' | 'weighed', readonly Marked[]> {
  const random = new Random(seed + 2);
  const [watched, sampled] = [excerpts(validation, random), withinBudget(validation, random)];
  const answerable = sampled.filter(({ answers }) => answers.length > 0).length;
  const hasBoth = Math.min(answerable, sampled.length - answerable) >= LEAST_OF_EACH;
  return { watched, weighed: hasBoth && abstain !== 'never' ? sampled : [] };
}

/** A few questions, each on a stretch of its note that holds an answer, if there is one. */
export function excerpts(marked: readonly Marked[], random: Random): Marked[] {
  return sampleOf(marked, VALIDATED.questions, random).map((each) => {
    const points = new CodePoints(each.text);
    const first = each.answers.at(0);
    const size = Math.min(
      points.length,
      VALIDATED.characters + (first ? first.end - first.start : 0),
    );
    const earliest = Math.max(0, (first?.end ?? 0) - size);
    const latest = Math.min(first?.start ?? Infinity, points.length - size);
    const from = earliest + random.below(latest - earliest + 1);
    const answers = each.answers
      .map(({ start, end }) => ({ start: start - from, end: end - from }))
      .filter(({ start, end }) => start >= 0 && end <= size);
    return { ...each, text: points.slice(from, from + size), answers };
  });
}
