/** Logistic regression on dense rows: multinomial or, for independent labels, one for each. */
import { dot } from './logistic-math.ts';
import { minimise } from './logistic-solver.ts';
import { balancedCosts, logLoss, type Target } from './targets.ts';

export interface LogisticOptions {
  /** scikit-learn's C: the larger, the weaker the L2 penalty. The bias has no penalty. */
  readonly strength: number;
  /** One for each row. Classes are balanced by their total weight. */
  readonly weights?: readonly number[];
}

export interface LinearHead {
  /** [classes, width] */
  readonly weight: Float32Array;
  readonly bias: Float32Array;
}

/** Rows are taken this many at a time, so that each weight is loaded once for them all. */
const TILE = 4;

export function fitLogistic(
  rows: readonly Float32Array[],
  targets: readonly Target[],
  classes: number,
  { strength, weights }: LogisticOptions,
): LinearHead {
  const width = rows[0].length;
  const costs = balancedCosts(targets, classes, weights);
  const { features, mean, constant } = centre(rows);
  const stride = width + 1;
  const errors = Array.from({ length: TILE }, () => new Float64Array(classes));

  const solution = minimise((point, gradient) => {
    let loss = 0;
    for (let i = 0; i < point.length; i++) {
      gradient[i] = i % stride === width ? 0 : point[i] / strength;
      loss += (gradient[i] * point[i]) / 2;
    }
    for (let first = 0; first < rows.length; first += TILE) {
      const tile = features.slice(first, first + TILE);
      forward(tile, point, errors);
      for (let i = 0; i < TILE; i++) {
        const row = first + i;
        if (row < rows.length) loss += logLoss(errors[i], targets[row], costs, row);
      }
      backward(tile, errors, gradient);
    }
    return loss;
  }, classes * stride);

  const weight = new Float32Array(classes * width);
  const bias = new Float32Array(classes);
  for (let label = 0; label < classes; label++) {
    const own = solution.subarray(label * stride, label * stride + width);
    weight.set(own, label * width);
    bias[label] = constant * solution[label * stride + width] - dot(own, mean);
  }
  return { weight, bias };
}

/**
 * Embeddings share a large mean. Taking it out, and giving the bias a column on the scale of the
 * others, leaves the optimum where it was and reaches it in far fewer steps.
 */
function centre(rows: readonly Float32Array[]): {
  features: Float32Array[];
  mean: Float64Array;
  constant: number;
} {
  const width = rows[0].length;
  const mean = new Float64Array(width);
  for (const row of rows) for (let i = 0; i < width; i++) mean[i] += row[i] / rows.length;
  let squares = 0;
  const features = rows.map((row) => {
    const centred = new Float32Array(width + 1);
    for (let i = 0; i < width; i++) squares += (centred[i] = row[i] - mean[i]) ** 2;
    return centred;
  });
  const constant = Math.sqrt(squares / rows.length / Math.sqrt(width)) || 1;
  for (const row of features) row[width] = constant;
  while (features.length % TILE !== 0) features.push(new Float32Array(width + 1));
  return { features, mean, constant };
}

function forward([a, b, c, d]: Float32Array[], point: Float64Array, logits: Float64Array[]): void {
  for (let label = 0, at = 0; at < point.length; label++) {
    let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
    for (let i = 0; i < a.length; i++) {
      const weight = point[at++];
      sumA += weight * a[i];
      sumB += weight * b[i];
      sumC += weight * c[i];
      sumD += weight * d[i];
    }
    logits[0][label] = sumA;
    logits[1][label] = sumB;
    logits[2][label] = sumC;
    logits[3][label] = sumD;
  }
}

function backward([a, b, c, d]: Float32Array[], errors: Float64Array[], sum: Float64Array): void {
  for (let label = 0, at = 0; at < sum.length; label++) {
    const forA = errors[0][label];
    const forB = errors[1][label];
    const forC = errors[2][label];
    const forD = errors[3][label];
    for (let i = 0; i < a.length; i++) {
      sum[at++] += forA * a[i] + forB * b[i] + (forC * c[i] + forD * d[i]);
    }
  }
}
