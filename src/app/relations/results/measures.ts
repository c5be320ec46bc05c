import type { GraphScores } from '../../../tasks/relations/types.ts';
import { measure } from '../../results/measure.ts';
import type { Measure } from '../../tasks/views.ts';

const MEASURES = [
  ['links', 'strict', 'f1', 'End-to-end F1', 'The link, both its spans, and any value'],
  ['links', 'strict', 'recall', 'End-to-end recall', 'Links found exactly'],
  ['links', 'strict', 'precision', 'End-to-end precision', 'Links that are exactly right'],
  ['links', 'overlap', 'f1', 'End-to-end F1, overlap', 'A word more or less is forgiven'],
  ['concepts', 'strict', 'f1', 'Concept F1', 'Triggers, or all spans if there are no events'],
  ['concepts', 'overlap', 'f1', 'Concept F1, overlap', 'A word more or less is forgiven'],
] as const;

/** Marked pairs come with their spans, so they have only the strict scores of links. */
export function measures(columns: readonly (GraphScores | undefined)[]): Measure[] {
  const findsSpans = columns.some((scores) => scores?.concepts);
  return MEASURES.filter(
    ([part, rule]) => findsSpans || (part === 'links' && rule === 'strict'),
  ).map(([part, rule, key, name, meaning]) =>
    measure(
      name,
      meaning,
      key,
      columns.map((scores) => scores?.[part]?.[rule]),
    ),
  );
}
