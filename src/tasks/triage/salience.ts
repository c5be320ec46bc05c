/**
 * Where attention starts: on the words that go with some label in the training cases. A few hundred
 * cases cannot teach attention from nothing to find one sentence in thousands of tokens.
 */
import type { Baseline, FittedBaseline } from '../classify/baseline.ts';
import type { Salience } from './segments.ts';

/** A word's weight is this power of its correlation with a label, over that of chance. */
const POWER = 4;
/** Standard errors of a correlation that are put down to chance. */
const CHANCE = 2;
/** With more cases than this, weak correlations are sure, but they are no more use. */
const MOST_CASES = 1000;

/** For each of the baseline's terms, the logarithm of its weight, from these training cases. */
export function termPriors(counted: FittedBaseline, cases: readonly number[]): Float32Array {
  const chance = CHANCE / Math.sqrt(Math.min(cases.length, MOST_CASES));
  return counted.correlations(cases).map((own) => POWER * Math.log(Math.max(1, own / chance)));
}

export function salienceOf({ terms }: Baseline, priors: Float32Array): Salience {
  return (words) => terms.strongest(words, priors);
}
