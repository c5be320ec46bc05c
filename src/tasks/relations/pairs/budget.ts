/** How much a run trains by default. Safe to import without TensorFlow.js. */
import { stepsFor } from '../../concepts/budget.ts';
import type { RelationOptions } from '../options.ts';

/** That an unrelated pair is in a pass, however easy it is. */
export const LEAST_CHANCE = 0.1;
/** A sentence is read once for each of its pairs, so a pass does the work of this many. */
const REPEATS = 2.5;

/** @param pass What one pass holds, on average. */
export function pairSteps(
  pass: { tokens: number; scenes: number },
  options: Pick<RelationOptions, 'epochs' | 'batchSize'>,
): number {
  return stepsFor(
    { tokens: REPEATS * pass.tokens, passages: pass.scenes, hasWeak: false },
    options,
  );
}
