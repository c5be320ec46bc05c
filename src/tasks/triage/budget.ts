/** How much work a run does by default, so that it takes minutes however long the histories are. */
import { countSteps, roughTokens } from '../classify/budget.ts';
import { windowOf, type TriageOptions } from './options.ts';

/** Tokens: for the steps in all, a survey of the training cases, a stopped run's, and a validation. */
export const MOST = { trained: 4e5, surveyed: 1.4e5, stopped: 3e4, validated: 2e4 };
/** A survey takes at least this many tokens of a case, and so leaves some cases of a large set out. */
export const LEAST_SURVEYED = 128;

/** The number of steps, and the tokens in each. */
export function schedule(
  views: readonly { text: string }[],
  options: TriageOptions,
): { steps: number; tokens: number } {
  const { epochs, batchSize, sampleTokens } = options;
  const sample = Math.max(sampleTokens, windowOf(options));
  const epoch = views.reduce((sum, view) => sum + Math.min(sample, roughTokens(view)), 0);
  return {
    steps: countSteps(views.length, batchSize, MOST.trained / epoch, epochs),
    tokens: (batchSize * epoch) / views.length,
  };
}
