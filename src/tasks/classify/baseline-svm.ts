/** Term weighting, and a one-against-the-rest linear SVM on the weighted rows. */
import { Random } from '../../random.ts';
import { classTotals } from '../../train/logistic-math.ts';
import { balancedCosts, hasLabel, labelsIn, type Target } from '../../train/targets.ts';
import { MIN_PATIENTS, type Pause, type Row } from './baseline-terms.ts';

export interface Examples {
  readonly rows: readonly Row[];
  readonly labels: readonly Target[];
  readonly classes: number;
  /** How many terms there are. */
  readonly width: number;
}

export interface Svm {
  /** [terms] */
  readonly scale: Float32Array;
  /** [classes, terms] */
  readonly weight: Float32Array;
  /** [classes] */
  readonly bias: Float32Array;
}

/** scikit-learn's C. */
const STRENGTH = 2;
/** Of the largest projected gradient, in units of the margin. */
const TOLERANCE = 0.1;
const MAX_PASSES = 30;

/** `focus` is the power to which a term's correlation with the labels raises its weight. */
export async function fitSvm(examples: Examples, focus: number, pause: Pause): Promise<Svm> {
  const { labels, classes, width } = examples;
  const scale = termScales(examples, focus);
  const rows = examples.rows.map((row) => weigh(row, scale));
  const costs = balancedCosts(labels, classes);
  const weight = new Float32Array(classes * width);
  const bias = new Float32Array(classes);
  for (let label = 0; label < classes; label++) {
    await pause();
    const signs = labels.map((own) => (hasLabel(own, label) ? 1 : -1));
    bias[label] = descend(
      rows,
      signs,
      costs[label],
      weight.subarray(label * width, (label + 1) * width),
    );
  }
  return { scale, weight, bias };
}

export function margins({ scale, weight, bias }: Svm, counts: Row): Float32Array {
  const row = weigh(counts, scale);
  return bias.map((own, label) => own + sparseDot(row, weight.subarray(label * scale.length)));
}

/** Inverse document frequency, times a power of the term's strongest correlation with any label. */
function termScales(examples: Examples, focus: number): Float32Array {
  const n = examples.rows.length;
  return byTerm(
    examples,
    (strongest, frequency) => Math.log((n + 1) / frequency) * strongest ** focus,
  );
}

/** Each term's strongest correlation with any label. */
export function termCorrelations(examples: Examples): Float32Array {
  return byTerm(examples, (strongest) => strongest);
}

/** Of two things that `a` and `b` of `n` documents have, and `both` have together. 0 if negative. */
export function correlation(both: number, a: number, b: number, n: number): number {
  const excess = n * both - a * b;
  return excess > 0 ? excess / Math.sqrt(a * (n - a) * b * (n - b)) : 0;
}

function byTerm(
  { rows, labels, classes, width }: Examples,
  valueOf: (strongest: number, frequency: number) => number,
): Float32Array {
  const n = rows.length;
  const sizes = classTotals(labels.flat(), classes);
  const counts = new Int32Array(width * classes);
  const frequencies = new Int32Array(width);
  rows.forEach(({ terms }, i) => {
    for (let at = 0; at < terms.length; at++) frequencies[terms[at]]++;
    for (const label of labelsIn(labels[i])) {
      for (let at = 0; at < terms.length; at++) counts[terms[at] * classes + label]++;
    }
  });
  return new Float32Array(width).map((_, term) => {
    const frequency = frequencies[term];
    // A fold must not know terms that only its held-out documents made common enough.
    if (frequency < MIN_PATIENTS) return 0;
    let strongest = 0;
    for (let label = 0; label < classes; label++) {
      const own = correlation(counts[term * classes + label], sizes[label], frequency, n);
      strongest = Math.max(strongest, own);
    }
    return valueOf(strongest, frequency);
  });
}

/** Scales each term, then the row to unit length. */
export function weigh({ terms, values }: Row, scale: Float32Array): Row {
  const scaled = new Float32Array(values.length);
  let squares = 0;
  for (let i = 0; i < terms.length; i++) squares += (scaled[i] = values[i] * scale[terms[i]]) ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let i = 0; i < terms.length; i++) scaled[i] /= length;
  return { terms, values: scaled };
}

/**
 * Dual coordinate descent on the squared hinge loss, as in LIBLINEAR. Fills `weight` and returns the
 * bias, which is the weight of a constant feature.
 */
function descend(
  rows: Row[],
  signs: number[],
  costs: readonly number[],
  weight: Float32Array,
): number {
  const random = new Random(0);
  const duals = new Float64Array(rows.length);
  let bias = 0;
  let active = rows.map((_, i) => i);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const sawAll = active.length === rows.length;
    let worst = 0;
    active = random.shuffled(active).filter((i) => {
      const ridge = 1 / (2 * STRENGTH * costs[i]);
      const gradient = signs[i] * (sparseDot(rows[i], weight) + bias) - 1 + ridge * duals[i];
      // Rows well outside the margin sit out until the others have settled.
      if (duals[i] === 0 && gradient >= 0) return pass === 0 || gradient < TOLERANCE;
      worst = Math.max(worst, Math.abs(gradient));
      // A row and the constant feature each have a squared length of at most 1.
      const change = Math.max(-duals[i], -gradient / (2 + ridge));
      duals[i] += change;
      bias += signs[i] * change;
      sparseAdd(weight, rows[i], signs[i] * change);
      return true;
    });
    if (worst >= TOLERANCE) continue;
    if (sawAll) break;
    active = rows.map((_, i) => i);
  }
  return bias;
}

function sparseDot({ terms, values }: Row, weight: Float32Array): number {
  let total = 0;
  for (let i = 0; i < terms.length; i++) total += values[i] * weight[terms[i]];
  return total;
}

function sparseAdd(weight: Float32Array, { terms, values }: Row, scale: number): void {
  for (let i = 0; i < terms.length; i++) weight[terms[i]] += scale * values[i];
}
