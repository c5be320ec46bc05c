/** From probabilities to an answer. Safe to import without TensorFlow.js. */
import { argmax } from '../../train/logistic-math.ts';

export { chosenLabels } from '../../train/targets.ts';

/** An answer less likely than this is flagged for review. */
export const CONFIDENT = 0.7;

/** A multi-label answer is doubtful if any one label's presence or absence is. */
export function isDoubtful(probabilities: ArrayLike<number>, multiLabel: boolean): boolean {
  if (!multiLabel) return probabilities[argmax(probabilities)] < CONFIDENT;
  return Array.from(probabilities).some((p) => Math.max(p, 1 - p) < CONFIDENT);
}
