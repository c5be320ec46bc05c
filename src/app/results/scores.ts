import type { Report } from '../../tasks/types.ts';
import type { ClassScores } from '../../train/metrics.ts';

export interface ScoreProps {
  scores: NonNullable<Report['scores']>;
  /** The saved model is the baseline itself, so there is nothing to set beside it. */
  isBaseline: boolean;
}

export function countCorrect({ confusion }: ClassScores): number {
  return confusion.counts.reduce((sum, row, index) => sum + row[index], 0);
}

/** Claims a difference only where the two intervals for accuracy do not meet. */
export function compare(model: ClassScores, baseline: ClassScores): string {
  const [ours, theirs] = [model.intervals.accuracy, baseline.intervals.accuracy];
  if (ours.low > theirs.high) return 'The model is clearly better.';
  if (ours.high < theirs.low) return 'The baseline is clearly better, so prefer it.';
  return 'Their likely ranges overlap, so these notes alone do not settle which is better.';
}
