/** Scores each feature on the reports that have a label for it. */
import { tally } from '../../group-by.ts';
import { scoreClasses } from '../../train/metrics.ts';
import type { Score } from '../description.ts';
import { NO_VALUE, type Value } from './blind.ts';
import { UNKNOWN, type Truth } from './labels.ts';
import type { FeatureScores, FeaturesScores } from './types.ts';

export interface Cell {
  readonly feature: string;
  readonly truth: Truth;
  readonly value: Value;
  /** Its patient, or else its report. */
  readonly group: string;
}

export function scoreCells(cells: readonly Cell[], reports: number): FeaturesScores {
  const names = [...new Set(cells.map(({ feature }) => feature))];
  const features = names.map((name) => {
    return [name, scoreFeature(cells.filter(({ feature }) => feature === name))] as const;
  });
  return { n: reports, accuracy: measure(cells).accuracy, features: Object.fromEntries(features) };
}

function scoreFeature(cells: readonly Cell[]): FeatureScores {
  const named = cells.filter(({ value }) => value !== NO_VALUE);
  const counts = tally(cells.map(({ truth }) => truth));
  return {
    n: cells.length,
    ...measure(cells),
    named: named.length,
    namedRight: named.filter(({ value, truth }) => value === truth).length,
    commonest: Math.max(...counts.values()) / cells.length,
    unknownLabels: counts.get(UNKNOWN) ?? 0,
  };
}

function measure(cells: readonly Cell[]): Record<'accuracy' | 'macroF1', Score> {
  const labels = [...new Set(cells.map(({ value }) => String(value)))];
  const { accuracy, macroF1, intervals } = scoreClasses({
    labels,
    truth: cells.map(({ truth }) => String(truth)),
    probabilities: cells.map(({ value }) => labels.map((label) => Number(label === String(value)))),
    groups: cells.map(({ group }) => group),
  });
  return {
    accuracy: { value: accuracy, ...intervals.accuracy },
    macroF1: { value: macroF1, ...intervals.macroF1 },
  };
}
