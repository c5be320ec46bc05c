/** What a frozen encoder is worth: the score of the head of `--method head`, by notes a class. */
import { mean } from '../numbers.ts';
import { Random } from '../random.ts';
import { fitScaledHead, headLogits } from '../tasks/classify/head.ts';
import { argmax, classTotals } from '../train/logistic-math.ts';
import {
  dealBundles,
  effectiveCount,
  intervalOf,
  middleOf,
  resample,
  sumTallies,
  type Interval,
} from '../train/metrics-intervals.ts';
import { addAnswer, emptyTally, figuresOf } from '../train/metrics-tally.ts';
import type { Breathe } from './gram.ts';

/** Embeddings, and the index of each one's class. */
interface Classed {
  readonly rows: readonly Float32Array[];
  readonly truth: readonly number[];
}

/** What the shots are drawn from. */
export interface ProbePool extends Classed {
  /** The embedding of each class's name. */
  readonly names: readonly Float32Array[];
}

export interface ProbeTest extends Classed {
  /** Each note's patient. A note with none stands alone. */
  readonly groups?: readonly (string | undefined)[];
}

export interface ProbeOptions {
  /** A class with fewer notes gives all that it has. */
  readonly shots: readonly number[];
  /** How many times the shots are drawn afresh. */
  readonly draws: number;
  readonly seed: number;
  readonly breathe?: Breathe;
}

export interface ProbeScore {
  readonly shots: number;
  /** The mean of the draws'. */
  readonly macroF1: number;
  /** 95%, over both test patients and draws. */
  readonly interval: Interval;
  readonly draws: readonly number[];
  /** The bootstrap's means, from which `probeGain` pairs two encoders. */
  readonly resamples: readonly number[];
}

/** The draws and resamples depend on the classes and the seed alone, so every encoder meets the same. */
export async function probeByShots(
  pool: ProbePool,
  test: ProbeTest,
  { shots, draws, seed, breathe }: ProbeOptions,
): Promise<ProbeScore[]> {
  const random = new Random(seed);
  const orders = Array.from({ length: draws }, () => random.shuffled([...pool.rows.keys()]));
  const scores: ProbeScore[] = [];
  for (const each of shots) {
    const answers: number[][] = [];
    for (const order of orders) {
      const taken = new Int32Array(pool.names.length);
      const drawn = order.filter((i) => taken[pool.truth[i]]++ < each);
      const [rows, truth] = [drawn.map((i) => pool.rows[i]), drawn.map((i) => pool.truth[i])];
      const head = fitScaledHead({ rows, truth, names: pool.names }, false);
      answers.push(test.rows.map((row) => argmax(headLogits(head, row))));
      await breathe?.();
    }
    scores.push({ shots: each, ...scoreDraws(answers, test, pool.names.length) });
  }
  return scores;
}

/** How much higher `after` scores. Both must come from the same notes, shots, draws and seed. */
export function probeGain(
  before: ProbeScore,
  after: ProbeScore,
): { gain: number; interval: Interval } {
  const gains = after.resamples.map((score, i) => score - before.resamples[i]);
  return {
    gain: after.macroF1 - before.macroF1,
    interval: middleOf(gains) ?? { low: -1, high: 1 },
  };
}

/** @param answers For each draw, the class given to each test note. */
function scoreDraws(
  answers: readonly (readonly number[])[],
  { truth, groups }: ProbeTest,
  classes: number,
): Omit<ProbeScore, 'shots'> {
  const { length } = emptyTally(classes);
  const ofDraw = (tallies: Float64Array, draw: number): Float64Array =>
    tallies.subarray(draw * length, (draw + 1) * length);
  const patients = truth.map((_, i) => groups?.[i] ?? i);
  const distinct = [...new Set(patients)];
  const bundleOf = new Map(dealBundles(distinct.length).map((bundle, i) => [distinct[i], bundle]));
  // A bundle holds a tally for each draw, end to end.
  const bundles: Float64Array[] = [];
  truth.forEach((own, i) => {
    const bundle = bundleOf.get(patients[i]) as number;
    const tallies = (bundles[bundle] ??= new Float64Array(answers.length * length));
    answers.forEach((given, draw) => addAnswer(ofDraw(tallies, draw), [own], [given[i]]));
  });

  const scoreOf = (sum: Float64Array, draw: number): number =>
    figuresOf(ofDraw(sum, draw), false).macroF1;
  const total = sumTallies(bundles);
  const draws = answers.map((_, draw) => scoreOf(total, draw));
  const random = new Random(2);
  const resamples = resample(bundles, (sum) =>
    mean(answers.map(() => scoreOf(sum, random.below(answers.length)))),
  );
  const behind = Math.min(distinct.length, effectiveCount([...classTotals(truth, classes)]));
  const macroF1 = mean(draws);
  return { macroF1, interval: intervalOf(macroF1, resamples, behind), draws, resamples };
}
