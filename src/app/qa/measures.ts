import type { AnswerScores, Figures } from '../../tasks/qa/types.ts';
import type { Measure } from '../tasks/views.ts';

/** A row for each score, and then the F1 of each type of span. */
export function measures(columns: readonly (AnswerScores | undefined)[]): Measure[] {
  const row = (
    name: string,
    meaning: string,
    score: keyof Figures['intervals'],
    part: (scores: AnswerScores) => Figures | undefined = (scores) => scores,
  ): Measure => ({
    name,
    meaning,
    values: columns.map((scores) => {
      const figures = scores && part(scores);
      return { value: figures?.[score], interval: figures?.intervals[score] };
    }),
  });
  const types = [...new Set(columns.flatMap((scores) => Object.keys(scores?.perLabel ?? {})))];
  const ofType = (type: string): Measure =>
    row(`F1 for “${type}”`, '', 'f1', ({ perLabel = {} }) =>
      Object.hasOwn(perLabel, type) ? perLabel[type] : undefined,
    );
  return [
    row('Exact match', 'Gave the very words that were marked', 'exactMatch'),
    row('F1', 'Gives credit for a share of the words', 'f1'),
    row('F1 with an answer', 'Where the note holds one', 'f1', (own) => own.answerable),
    row('Rightly silent', 'Where the note holds none', 'exactMatch', (own) => own.unanswerable),
    ...(types.length > 1 ? types.map(ofType) : []),
  ].filter(({ values }) => values.some(({ value }) => value !== undefined));
}
