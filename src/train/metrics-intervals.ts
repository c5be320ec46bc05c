/** 95% intervals by a seeded bootstrap over patients. */
import { Random } from '../random.ts';

export interface Interval {
  low: number;
  high: number;
}

const RESAMPLES = 1000;
const MAX_BUNDLES = 500;
const Z_SQUARED = 1.959964 ** 2;

/**
 * Deals patients at random into the bundles that get resampled: one each, until there are many.
 * Bundles are as independent as patients, so the spread is the same and the cost is bounded.
 */
export function dealBundles(patients: number): number[] {
  return new Random(1).shuffled(Array.from({ length: patients }, (_, i) => i % MAX_BUNDLES));
}

export function sumTallies(tallies: readonly Float64Array[], times?: Int32Array): Float64Array {
  const sum = new Float64Array(tallies[0].length);
  tallies.forEach((tally, i) => {
    const count = times ? times[i] : 1;
    if (count > 0) for (let at = 0; at < sum.length; at++) sum[at] += count * tally[at];
  });
  return sum;
}

export function resample<T>(
  tallies: readonly Float64Array[],
  score: (sum: Float64Array) => T,
): T[] {
  const random = new Random(0);
  return Array.from({ length: RESAMPLES }, () => {
    const times = new Int32Array(tallies.length);
    for (let i = 0; i < times.length; i++) times[random.below(times.length)]++;
    return score(sumTallies(tallies, times));
  });
}

/** The middle 95% of those that are numbers, if any are. */
export function middleOf(resampled: readonly number[]): Interval | undefined {
  const sorted = Float64Array.from(resampled.filter((score) => !Number.isNaN(score))).sort();
  if (sorted.length === 0) return undefined;
  const tail = Math.floor(0.025 * sorted.length);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

/**
 * The middle 95% of the resamples, widened where few patients stand behind the score. Resampling
 * cannot show a mistake that the sample happens to lack, so the interval also allows for z² (about
 * four) more patients all going one way. At 0% and 100% that is exactly Wilson's interval.
 */
export function intervalOf(
  value: number,
  resampled: readonly number[],
  patients: number,
): Interval {
  const middle = middleOf(resampled);
  if (!middle) return { low: 0, high: 1 };
  const seen = patients / (patients + Z_SQUARED);
  return {
    low: Math.min(middle.low, value * seen),
    high: Math.max(middle.high, 1 - (1 - value) * seen),
  };
}

/** How many patients a plain mean over labels is worth (Kish): a rare label counts heavily. */
export function effectiveCount(patientsPerLabel: readonly number[]): number {
  const present = patientsPerLabel.filter((count) => count > 0);
  return present.length ** 2 / present.reduce((sum, count) => sum + 1 / count, 0) || 0;
}
