import type { SpanScores } from '../../../train/span-scores.ts';
import { measure } from '../../results/measure.ts';
import type { Measure } from '../../tasks/views.ts';

const MEASURES = [
  ['strict', 'f1', 'Strict F1', 'Misses and false marks'],
  ['strict', 'recall', 'Strict recall', 'Concepts found exactly'],
  ['strict', 'precision', 'Strict precision', 'Marks that are exactly right'],
  ['overlap', 'f1', 'Overlap F1', 'A word more or less is forgiven'],
] as const;

export function measures(columns: readonly (SpanScores | undefined)[]): Measure[] {
  return MEASURES.map(([rule, key, name, meaning]) =>
    measure(
      name,
      meaning,
      key,
      columns.map((scores) => scores?.[rule]),
    ),
  );
}
