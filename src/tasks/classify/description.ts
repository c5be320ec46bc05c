import { CodePoints } from '../../data/annotations/offsets.ts';
import { labelsOf } from '../../data/document.ts';
import type { ClassScores } from '../../train/metrics.ts';
import type { Description, Row, Score } from '../description.ts';
import { classCard } from './card.ts';
import { findingsSchema } from './findings-schema.ts';
import { classifyOptions, type ClassifyOptions } from './options.ts';
import { comparisonSchema } from './scores-schema.ts';
import { describeScores } from './scores-text.ts';
import type { ClassPrediction, ClassTypes, Evidence } from './types.ts';

/** What triage shares. */
export const givingClasses: Omit<Description<ClassTypes>, 'options'> = {
  labelColumn: true,
  isLabelled: (document) => labelsOf(document) !== undefined,
  scores: comparisonSchema,
  headline: {
    title: 'Macro-F1',
    of: ({ model, baseline }) => ({ model: macroF1(model), baseline: macroF1(baseline) }),
  },
  evaluation: ({ model, ...parts }) => ({ ...model, ...parts }),
  scoresText: describeScores,
  card: classCard,
  findings: findingsSchema,
  noFindings: { crossValidated: [], curve: [] },
  explains: true,
  records(prediction, { text }) {
    let points: CodePoints | undefined;
    const quote = (own: Evidence): Row => ({
      ...own,
      text: (points ??= new CodePoints(text)).slice(own.start, own.end),
    });
    return [quoted(prediction, (stretches) => stretches.map(quote))];
  },
};

export const classify: Description<ClassTypes<ClassifyOptions>> = {
  ...givingClasses,
  options: classifyOptions,
};

/** The output does not hold the note, so offsets alone would tell its reader nothing. */
export function quoted(
  { evidence, passages, ...answer }: ClassPrediction,
  quote: (stretches: readonly Evidence[]) => Row[],
): Row {
  return {
    ...answer,
    ...(evidence && { evidence: quote(evidence) }),
    ...(passages && { passages: quote(passages) }),
  };
}

function macroF1({ macroF1: value, intervals }: ClassScores): Score {
  return { value, ...intervals.macroF1 };
}
