/** "Right 41 of 44 times", with the interval that every other score has. */
import { groupBy } from '../group-by.ts';
import { dealBundles, intervalOf, resample, type Interval } from '../train/metrics-intervals.ts';

export interface Trial {
  readonly right: boolean;
  /** Trials of one patient are not independent. A note with no patient gives its position. */
  readonly patient: string | number;
}

export interface Share extends Interval {
  readonly n: number;
  readonly right: number;
}

export function byPatient<T extends Trial>(trials: readonly T[]): T[][] {
  return [...groupBy(trials, ({ patient }) => patient).values()];
}

export function countRight(trials: readonly Trial[]): number {
  return trials.filter(({ right }) => right).length;
}

export function shareOf(trials: readonly Trial[]): Share {
  const [n, right] = [trials.length, countRight(trials)];
  if (n === 0) return { n, right, low: 0, high: 1 };
  const patients = byPatient(trials);
  const bundles: Float64Array[] = [];
  dealBundles(patients.length).forEach((bundle, i) => {
    const tally = (bundles[bundle] ??= new Float64Array(2));
    tally[0] += countRight(patients[i]);
    tally[1] += patients[i].length;
  });
  const resampled = resample(bundles, (sum) => sum[0] / sum[1]);
  return { n, right, ...intervalOf(right / n, resampled, patients.length) };
}
