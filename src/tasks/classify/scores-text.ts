/** Scores in plain words, each with its count and its interval. */
import { count } from '../../count.ts';
import { baselineTitle } from '../baseline-title.ts';
import { describeSets, lengthRows } from '../triage/wording.ts';
import { figure, INTERVALS_NOTE } from '../blocks.ts';
import type { Block } from '../description.ts';
import type { Summary } from '../types.ts';
import type { ClassScores, Interval } from '../../train/metrics.ts';
import type { ClassTypes, Comparison } from './types.ts';

const MEASURES = [
  ['accuracy', 'Accuracy'],
  ['macroF1', 'Macro F1'],
  ['microF1', 'Micro F1'],
  ['weightedF1', 'Weighted F1'],
  ['balancedAccuracy', 'Balanced accuracy'],
  ['rocAuc', 'ROC AUC'],
] as const;

export function describeScores(
  { model, unblended, baseline, byLength, sets }: Comparison,
  { options, multiLabel, report }: Summary<ClassTypes>,
  noun: string,
): Block[] {
  // An imported model has counted no words.
  const isImported = report.counts.train === 0 && options.shots !== 0;
  const isAlone = options.method === 'baseline' || isImported;
  const rival = baselineTitle({ options });
  const beside = isAlone ? '' : `; the ${rival.toLowerCase()} got ${correct(baseline)}`;
  const columns = Object.entries({
    'This model': model,
    'Transformer alone': unblended,
    [rival]: isAlone ? undefined : baseline,
  }).filter((column): column is [string, ClassScores] => column[1] !== undefined);
  const measures = [
    ['', ...columns.map(([title]) => title)],
    ...MEASURES.filter(([key]) => multiLabel || key !== 'microF1').map(([key, title]) => [
      title,
      ...columns.map(([, scores]) => withInterval(scores[key], scores.intervals[key])),
    ]),
  ];
  const labels = [
    ['Label', 'Found', 'Right when chosen', 'F1'],
    ...Object.entries(model.perLabel).map(([label, scores]) => [
      label,
      `${scores.correct} of ${scores.support}`,
      `${scores.correct} of ${scores.predicted}`,
      withInterval(scores.f1, scores.intervals.f1),
    ]),
  ];
  return [
    `Got ${multiLabel ? 'every label of ' : ''}${correct(model)} of ${count(model.n, noun)} right${beside}.`,
    measures,
    labels,
    ...(byLength ? [lengthRows(byLength, withInterval)] : []),
    ...(sets ? [describeSets(sets)] : []),
    INTERVALS_NOTE,
  ];
}

function correct({ accuracy, n }: ClassScores): string {
  return Math.round(accuracy * n).toLocaleString('en');
}

export function withInterval(
  value: number | undefined,
  interval: Interval | undefined,
  digits?: number,
): string {
  return value === undefined || !interval ? 'none' : figure({ value, ...interval }, digits);
}
