import { tally } from '../group-by.ts';
import { sum } from '../numbers.ts';
import type { Concept } from './types.ts';

export interface LexiconCounts {
  concepts: number;
  terms: number;
  /** Concepts by label. */
  labels: Record<string, number>;
}

export function summariseLexicon(concepts: readonly Concept[]): LexiconCounts {
  const labels = tally(concepts.map(({ label }) => label));
  return {
    concepts: concepts.length,
    terms: sum(concepts, ({ terms }) => terms.length),
    labels: Object.fromEntries(labels),
  };
}
