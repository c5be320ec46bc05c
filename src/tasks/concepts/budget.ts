/** How much a run trains by default. Safe to import without TensorFlow.js. */
import type { ConceptOptions } from './options.ts';

/** So many passes over so many tokens. Eight times the text gets half the passes. */
const USUAL = { passes: 5, tokens: 120_000 };
const MOST_PASSES = 40;
const LEAST_STEPS = 60;
/** Lexicon-marked notes fill half of each batch in this share of the run, which then ends without them. */
export const WEAK_PART = 0.7;

/** @param material Of the checked notes, or of the lexicon-marked ones if there are no others. */
export function stepsFor(
  material: { tokens: number; passages: number; hasWeak: boolean },
  { epochs, batchSize }: Pick<ConceptOptions, 'epochs' | 'batchSize'>,
): number {
  const { tokens, passages, hasWeak } = material;
  const own = Math.ceil(((epochs ?? defaultPasses(tokens)) * passages) / batchSize);
  return Math.ceil((epochs ? own : Math.max(LEAST_STEPS, own)) / (hasWeak ? 1 - WEAK_PART / 2 : 1));
}

function defaultPasses(tokens: number): number {
  const passes = Math.round(USUAL.passes * Math.cbrt(USUAL.tokens / tokens));
  return Math.min(MOST_PASSES, Math.max(1, passes));
}
