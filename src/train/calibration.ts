/** Turns any classifier's logits into ones whose probabilities match held-out answers. */
import { dot, sigmoid, softmax } from './logistic-math.ts';
import { minimise } from './logistic-solver.ts';
import { binaryLoss, hasLabel, isMultiLabel, labelsIn, type Target } from './targets.ts';

/** Calibrated logits are `multiplier * logit + offsets[label]`. */
export interface Calibration {
  readonly multiplier: number;
  /** Zero with one label a document, so that calibrating changes no answer. */
  readonly offsets: Float32Array;
}

const MULTIPLIER = { least: 1e-2, most: 1e2 };
/** Of a label's offset about the one that all share, which a label with few examples keeps close to. */
const OFFSET_VARIANCE = 4;

export function calibrate(
  logits: readonly ArrayLike<number>[],
  targets: readonly Target[],
  classes: number,
): Calibration {
  if (isMultiLabel(targets)) return fitPlatt(logits, targets, classes);
  const multiplier = fitTemperature(logits, targets as number[]);
  return { multiplier, offsets: new Float32Array(classes) };
}

export function calibrated(
  { multiplier, offsets }: Calibration,
  logits: Float32Array,
): Float32Array {
  return logits.map((logit, label) => multiplier * logit + offsets[label]);
}

/**
 * The multiplier of held-out logits that minimises their log loss, between 1/100 and 100. As in
 * Platt's method the targets are smoothed, so n right answers earn a confidence of (n + 1) / (n + 2)
 * rather than certainty.
 */
export function fitTemperature(
  logits: readonly ArrayLike<number>[],
  labels: readonly number[],
): number {
  const doubt = 1 / (logits.length + 2);
  const target = logits.reduce((sum: number, row, i) => {
    const own = row[labels[i]];
    const others = (Array.from(row).reduce((a, b) => a + b, 0) - own) / (row.length - 1);
    return sum + (1 - doubt) * own + doubt * others;
  }, 0);
  // The loss is convex in the multiplier, so bisect on the sign of its slope.
  let [low, high] = [MULTIPLIER.least, MULTIPLIER.most];
  while (high > low * 1.001) {
    const middle = Math.sqrt(low * high);
    let slope = -target;
    for (const row of logits) slope += dot(row, softmax(row, middle));
    if (slope === 0) return middle;
    if (slope > 0) high = middle;
    else low = middle;
  }
  return Math.sqrt(low * high);
}

/**
 * Platt's method over every pair of a document and a label. The offsets restore how common each label
 * is, which a class-balanced model does not know.
 */
function fitPlatt(
  logits: readonly ArrayLike<number>[],
  targets: readonly Target[],
  classes: number,
): Calibration {
  const present = targets.reduce((sum: number, target) => sum + labelsIn(target).length, 0);
  const wanted = {
    yes: (present + 1) / (present + 2),
    no: 1 / (targets.length * classes - present + 2),
  };
  // A point holds each label's own offset, then these. The exponential keeps the order of the logits.
  const [SHARED, SLOPE] = [classes, classes + 1];
  const multiplierAt = (point: Float64Array): number => MULTIPLIER.least + Math.exp(point[SLOPE]);

  const solution = minimise((point, gradient) => {
    const multiplier = multiplierAt(point);
    let loss = 0;
    gradient.fill(0);
    for (let label = 0; label < classes; label++) {
      for (let i = 0; i < logits.length; i++) {
        const logit = multiplier * logits[i][label] + point[SHARED] + point[label];
        const goal = hasLabel(targets[i], label) ? wanted.yes : wanted.no;
        const error = sigmoid(logit) - goal;
        loss += binaryLoss(logit, goal);
        gradient[label] += error;
        gradient[SLOPE] += error * logits[i][label] * (multiplier - MULTIPLIER.least);
      }
      gradient[SHARED] += gradient[label];
      gradient[label] += point[label] / OFFSET_VARIANCE;
      loss += point[label] ** 2 / (2 * OFFSET_VARIANCE);
    }
    return loss;
  }, classes + 2);
  return {
    multiplier: multiplierAt(solution),
    offsets: Float32Array.from(solution.subarray(0, classes), (own) => own + solution[SHARED]),
  };
}
