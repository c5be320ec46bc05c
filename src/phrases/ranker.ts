/**
 * The chance that a phrase is a whole concept. It starts from the phrase's traits and its likeness
 * to the lexicon's matches, and a logistic regression on the decisions corrects that.
 */
import { dot, sigmoid } from '../train/logistic-math.ts';
import { minimise } from '../train/logistic-solver.ts';
import { fitLogistic } from '../train/logistic.ts';
import { binaryLoss } from '../train/targets.ts';
import type { Candidate } from './survey.ts';
import { priorOdds, TRAIT_NAMES, type Traits } from './traits.ts';

/** scikit-learn's C, for likeness. */
const STRENGTH = 5;
/** With fewer matches than this, likeness to them says little. */
const LEAST_MATCHES = 5;
/** How far decisions may move a weight: the standard deviations of its prior. */
const LEEWAY = { trait: 0.4, embedding: 2 };

export interface Case {
  readonly row: Float32Array;
  /** The log odds that the weights add to. */
  readonly prior: number;
  readonly confirmed: boolean;
}

export class Ranker {
  private readonly phrases: Omit<Case, 'confirmed'>[];

  /** @param vectors Of the candidates. */
  constructor(candidates: readonly Candidate[], vectors: readonly Float32Array[]) {
    const scaled = standardised(vectors);
    this.phrases = withLikeness(candidates, vectors).map((traits, i) => ({
      prior: priorOdds(traits),
      row: Float32Array.from([
        ...TRAIT_NAMES.map((name) => LEEWAY.trait * traits[name]),
        ...scaled[i].map((value) => LEEWAY.embedding * value),
      ]),
    }));
  }

  /** For every candidate. @param verdicts By the index of a candidate: whether it was confirmed. */
  chances(verdicts: ReadonlyMap<number, boolean>): number[] {
    const { phrases } = this;
    const cases = Array.from(verdicts, ([i, confirmed]) => ({ ...phrases[i], confirmed }));
    const weights = fitOffsets(cases, phrases.at(0)?.row.length ?? 0);
    return phrases.map(({ prior, row }) => sigmoid(prior + dot(row, weights)));
  }
}

/** The likeliest weights under a standard normal prior. */
export function fitOffsets(cases: readonly Case[], width: number): Float64Array {
  return minimise((point, gradient) => {
    gradient.set(point);
    let loss = dot(point, point) / 2;
    for (const { row, prior, confirmed } of cases) {
      const odds = prior + dot(row, point);
      loss += binaryLoss(odds, Number(confirmed));
      const error = sigmoid(odds) - Number(confirmed);
      for (let at = 0; at < width; at++) gradient[at] += error * row[at];
    }
    return loss;
  }, width);
}

export function withLikeness(
  candidates: readonly Candidate[],
  vectors: readonly Float32Array[],
): Traits[] {
  const likeness = likenessOf(candidates, standardised(vectors));
  return candidates.map(({ traits }, i) => ({ ...traits, likeness: likeness[i] }));
}

/** Centred, and of unit length again: some encoders put all phrases in a narrow cone. */
function standardised(vectors: readonly Float32Array[]): Float32Array[] {
  const mean = new Float64Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) vector.forEach((value, i) => (mean[i] += value / vectors.length));
  return vectors.map((vector) => {
    const centred = vector.map((value, i) => value - mean[i]);
    const length = Math.sqrt(dot(centred, centred)) || 1;
    return centred.map((value) => value / length);
  });
}

/** Matches against all the rest. Those hold concepts too, but few enough to stand for non-concepts. */
function likenessOf(candidates: readonly Candidate[], vectors: readonly Float32Array[]): number[] {
  const targets = candidates.map(({ matched }) => Number(matched !== undefined));
  const matches = targets.filter(Boolean).length;
  if (Math.min(matches, targets.length - matches) < LEAST_MATCHES) return targets.map(() => 0);
  const { weight, bias } = fitLogistic(vectors, targets, 2, { strength: STRENGTH });
  const width = vectors[0].length;
  const direction = weight.slice(width).map((value, i) => value - weight[i]);
  return vectors.map((vector) => bias[1] - bias[0] + dot(direction, vector));
}
