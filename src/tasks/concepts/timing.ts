/** The time that training a tagger takes. */
import type { Document } from '../../data/document.ts';
import { sum } from '../../numbers.ts';
import { roughTokens } from '../classify/budget.ts';
import { costsOf, type Size, type Speeds } from '../costs.ts';
import { methodOf } from '../options.ts';
import { stepsFor } from './budget.ts';
import type { ConceptOptions } from './options.ts';
import { planConcepts } from './plan.ts';
import { isWeak } from './spans.ts';

/** The encoder's seconds. Passages are of any length up to a window, so half of one on average. */
export function conceptSeconds(
  documents: readonly Document[],
  options: ConceptOptions,
  shape: Size,
  speeds: Speeds,
): number {
  const plan = planConcepts(documents, options);
  const { read, train, step } = costsOf(shape, speeds, options);
  const scoring = sum(plan.test.map(roughTokens), read);
  if (plan.train.length === 0) return scoring;
  // With no adapter, each passage is read once.
  if (!methodOf('concepts', options).adapter)
    return scoring + sum(plan.train.map(roughTokens), read);

  const checked = plan.train.filter((document) => !isWeak(document));
  const lengths = (checked.length > 0 ? checked : plan.train).map(roughTokens);
  const tokens = sum(lengths);
  const passages = sum(lengths, (length) => Math.max(1, 0.5 + length / (options.window / 2)));
  const hasWeak = checked.length > 0 && checked.length < plan.train.length;
  const steps = stepsFor({ tokens, passages, hasWeak }, options);
  return scoring + steps * (step + options.batchSize * train(Math.ceil(tokens / passages)));
}
