/** From probabilities to an answer. Safe to import without TensorFlow.js. */
import { argmax } from '../../train/logistic-math.ts';

export { chosenLabels } from '../../train/targets.ts';

/** An answer less likely than this is flagged for review. */
export const CONFIDENT = 0.7;

/** The answer's probability. A multi-label answer is only as sure as its least certain yes or no. */
export function sureness(probabilities: ArrayLike<number>, multiLabel: boolean): number {
  if (!multiLabel) return probabilities[argmax(probabilities)];
  return Math.min(...Array.from(probabilities, (p) => Math.max(p, 1 - p)));
}

export function isDoubtful(probabilities: ArrayLike<number>, multiLabel: boolean): boolean {
  return sureness(probabilities, multiLabel) < CONFIDENT;
}
