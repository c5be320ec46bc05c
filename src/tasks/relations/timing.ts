/** The time that training an extractor of relations takes. */
import type { Document } from '../../data/document.ts';
import { sum } from '../../numbers.ts';
import { roughTokens } from '../classify/budget.ts';
import { costsOf, type Size, type Speeds } from '../costs.ts';
import { ABSENT_CATEGORIES, stepsFor } from './extract/budget.ts';
import { graphOf } from './graph.ts';
import type { RelationOptions } from './options.ts';
import { arePairs } from './pairs/marked.ts';
import { planRelations } from './plan.ts';

/**
 * The encoder's seconds. Passages are of any length up to a window, so half of one on average. Null
 * for a decoder and for marked pairs, whose work depends on what the run first learns of the notes.
 */
export function relationSeconds(
  documents: readonly Document[],
  options: RelationOptions,
  shape: Size,
  speeds: Speeds,
): number | null {
  if (shape.causal ?? arePairs(documents)) return null;
  const plan = planRelations(documents, options);
  const { read, train, step } = costsOf(shape, speeds, options);
  const lengths = plan.train.map(roughTokens);
  const tokens = sum(lengths);
  const passages = sum(lengths, (length) => Math.max(1, 0.5 + length / (options.window / 2)));
  const anchors =
    sum(
      plan.train,
      (document) => new Set(graphOf(document).relations.map(({ from }) => from)).size,
    ) / passages;
  // Nearly every trigger of a passage has a type of its own, and so a pass under that prompt.
  const passes = { one: 1, anchors: 1 + anchors, prompts: 1 + 2 * anchors + ABSENT_CATEGORIES };
  const isFrozen = options.method === 'head' && options.passes !== 'prompts';
  const each = passes[options.passes] * (isFrozen ? read : train)(Math.ceil(tokens / passages));
  const scoring = passes[options.passes] * sum(plan.test.map(roughTokens), read);
  return scoring + stepsFor({ tokens, passages }, options) * (step + options.batchSize * each);
}
