/** The language loss on notes that the run does not train on. */
import * as tf from '@tensorflow/tfjs';
import { dealBundles, middleOf, resample, type Interval } from '../../train/metrics-intervals.ts';
import { cutPassages, readPassages, type Learner } from './losses.ts';
import type { Passage } from './passages.ts';
import type { HeldOutLoss } from './types.ts';

/** Each passage's summed loss. */
export async function summedLosses(
  learner: Learner,
  passages: readonly Passage[],
  pause: () => Promise<void>,
): Promise<number[]> {
  const sums: number[] = [];
  for (const batch of cutPassages(passages)) {
    const losses = tf.tidy(() => readPassages(learner, batch).losses);
    const values = Array.from((await losses?.data().finally(() => losses.dispose())) ?? []);
    for (const { rows } of batch) sums.push(values.splice(0, rows.length).reduce(add, 0));
    await pause();
  }
  return sums;
}

/** @param groups Each passage's patient. */
export function compareLosses(
  passages: readonly Passage[],
  groups: readonly number[],
  before: readonly number[],
  after: readonly number[],
): HeldOutLoss | undefined {
  const tokens = passages.map(({ rows }) => rows.length).reduce(add, 0);
  if (tokens === 0) return undefined;
  const patients = [...new Set(groups)];
  const bundles = dealBundles(patients.length);
  const tallies = Array.from(new Set(bundles), () => new Float64Array(2));
  passages.forEach(({ rows }, i) => {
    const tally = tallies[bundles[patients.indexOf(groups[i])]];
    tally[0] += before[i] - after[i];
    tally[1] += rows.length;
  });
  const falls = resample(tallies, ([fall, predicted]) => fall / predicted);
  return {
    before: before.reduce(add, 0) / tokens,
    after: after.reduce(add, 0) / tokens,
    interval: middleOf(falls) as Interval,
    tokens,
  };
}

function add(a: number, b: number): number {
  return a + b;
}
