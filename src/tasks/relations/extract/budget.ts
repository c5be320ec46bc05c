/** How much the extractor trains by default. Safe to import without TensorFlow.js. */
import { stepsFor as taggerSteps } from '../../concepts/budget.ts';
import type { RelationOptions } from '../options.ts';

/** Links and nested spans take more passes than a tagger's. */
const LONGER = 1.5;
/** Beside the categories that a passage has, it is read under this many that it lacks. */
export const ABSENT_CATEGORIES = 2;

export function stepsFor(
  material: { tokens: number; passages: number },
  options: Pick<RelationOptions, 'epochs' | 'batchSize'>,
): number {
  const steps = taggerSteps({ ...material, hasWeak: false }, options);
  return options.epochs ? steps : Math.ceil(LONGER * steps);
}
