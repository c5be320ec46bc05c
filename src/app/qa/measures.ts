import type { AnswerScores, Figures } from '../../tasks/qa/types.ts';
import { hasValue, measure } from '../results/measure.ts';
import type { Measure } from '../tasks/views.ts';

/** A row for each score, and then the F1 of each type of span. */
export function measures(columns: readonly (AnswerScores | undefined)[]): Measure[] {
  const part = (of: (scores: AnswerScores) => Figures | undefined): (Figures | undefined)[] =>
    columns.map((scores) => scores && of(scores));
  const types = [...new Set(columns.flatMap((scores) => Object.keys(scores?.perLabel ?? {})))];
  const ofType = (type: string): Measure =>
    measure(
      `F1 for “${type}”`,
      '',
      'f1',
      part(({ perLabel = {} }) => (Object.hasOwn(perLabel, type) ? perLabel[type] : undefined)),
    );
  const answerable = part((own) => own.answerable);
  const unanswerable = part((own) => own.unanswerable);
  return [
    measure('Exact match', 'Gave the very words that were marked', 'exactMatch', columns),
    measure('F1', 'Gives credit for a share of the words', 'f1', columns),
    measure('F1 with an answer', 'Where the note holds one', 'f1', answerable),
    measure('Rightly silent', 'Where the note holds none', 'exactMatch', unanswerable),
    ...(types.length > 1 ? types.map(ofType) : []),
  ].filter(hasValue);
}
