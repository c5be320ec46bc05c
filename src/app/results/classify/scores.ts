import type { Comparison } from '../../../tasks/classify/types.ts';
import type { ClassScores } from '../../../train/metrics.ts';
import type { Measure } from '../../tasks/views.ts';
import { hasValue, measure } from '../measure.ts';

export interface ScoreProps {
  scores: Comparison;
  /** The saved model is the baseline itself, so there is nothing to set beside it. */
  isBaseline: boolean;
}

const MEASURES = [
  ['accuracy', 'Accuracy', 'The share answered right'],
  ['balancedAccuracy', 'Balanced accuracy', 'Rare labels count equally'],
  ['macroF1', 'Macro F1', 'Misses and false alarms'],
  ['microF1', 'Micro F1', 'The same, all labels pooled'],
  ['weightedF1', 'Weighted F1', 'The same, by label size'],
  ['rocAuc', 'ROC AUC', 'Ranks true cases first'],
] as const;

export function measures(columns: readonly (ClassScores | undefined)[]): Measure[] {
  return MEASURES.map(([key, name, meaning]) => measure(name, meaning, key, columns)).filter(
    hasValue,
  );
}

export function countCorrect({ accuracy, n }: ClassScores): number {
  return Math.round(accuracy * n);
}
