import type { Concept } from './types.ts';

export interface LexiconCounts {
  concepts: number;
  terms: number;
  /** Concepts by label. */
  labels: Record<string, number>;
}

export function summariseLexicon(concepts: readonly Concept[]): LexiconCounts {
  const labels = new Map<string, number>();
  for (const { label } of concepts) labels.set(label, (labels.get(label) ?? 0) + 1);
  return {
    concepts: concepts.length,
    terms: concepts.reduce((sum, { terms }) => sum + terms.length, 0),
    labels: Object.fromEntries(labels),
  };
}
