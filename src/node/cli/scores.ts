/** Scores in plain words, each with its count and its interval. */
import { count } from '../../count.ts';
import { baselineTitle } from '../../tasks/baseline-title.ts';
import { describeSets, lengthRows } from '../../tasks/triage/wording.ts';
import type { Comparison, ModelSummary } from '../../tasks/types.ts';
import type { ClassScores, Interval } from '../../train/metrics.ts';
import { table } from './words.ts';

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
  noun: string,
  { options, multiLabel, report }: ModelSummary,
): string {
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
  const measures = table([
    ['', ...columns.map(([title]) => title)],
    ...MEASURES.filter(([key]) => multiLabel || key !== 'microF1').map(([key, title]) => [
      title,
      ...columns.map(([, scores]) => withInterval(scores[key], scores.intervals[key])),
    ]),
  ]);
  const labels = table([
    ['Label', 'Found', 'Right when chosen', 'F1'],
    ...Object.entries(model.perLabel).map(([label, scores]) => [
      label,
      `${scores.correct} of ${scores.support}`,
      `${scores.correct} of ${scores.predicted}`,
      withInterval(scores.f1, scores.intervals.f1),
    ]),
  ]);
  return [
    `Got ${multiLabel ? 'every label of ' : ''}${correct(model)} of ${count(model.n, noun)} right${beside}.`,
    measures,
    labels,
    ...(byLength ? [table(lengthRows(byLength, withInterval))] : []),
    ...(sets ? [describeSets(sets)] : []),
    'Brackets hold 95% intervals. Where two overlap widely, the difference may be chance.',
  ].join('\n\n');
}

function correct({ accuracy, n }: ClassScores): string {
  return Math.round(accuracy * n).toLocaleString('en');
}

function withInterval(value: number | undefined, interval: Interval | undefined): string {
  if (value === undefined || !interval) return 'none';
  return `${value.toFixed(3)} (${interval.low.toFixed(2)} to ${interval.high.toFixed(2)})`;
}
