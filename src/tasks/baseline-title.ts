import type { ModelSummary } from './types.ts';

/** A zero-shot run's baseline has learned nothing, and is far easier to beat than the usual one. */
export function baselineTitle({ options }: Pick<ModelSummary, 'options'>): string {
  return options.shots === 0 ? 'Label-word search' : 'Word-count baseline';
}
