/** How much work a run does by default, so that it takes minutes however long the histories are. */
import { CHARACTERS_PER_TOKEN } from '../classify/budget.ts';
import { windowOf, type TriageOptions } from './options.ts';

const EPOCHS = 8;
const LEAST_STEPS = 40;
/** Tokens: for the steps in all, a survey of the training cases, a stopped run's, and a validation. */
export const MOST = { trained: 4e5, surveyed: 1.4e5, stopped: 3e4, validated: 2e4 };
/** A survey takes at least this many tokens of a case, and so leaves some cases of a large set out. */
export const LEAST_SURVEYED = 128;

export function tokensIn({ text }: { text: string }): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** The number of steps, and the tokens in each. */
export function schedule(
  views: readonly { text: string }[],
  options: TriageOptions,
): { steps: number; tokens: number } {
  const { epochs, batchSize, sampleTokens } = options;
  const sample = Math.max(sampleTokens, windowOf(options));
  const epoch = views.reduce((sum, view) => sum + Math.min(sample, tokensIn(view)), 0);
  const passes = epochs ?? Math.min(EPOCHS, MOST.trained / epoch);
  const steps = Math.ceil((passes * views.length) / batchSize);
  return {
    steps: epochs ? steps : Math.max(LEAST_STEPS, steps),
    tokens: (batchSize * epoch) / views.length,
  };
}
