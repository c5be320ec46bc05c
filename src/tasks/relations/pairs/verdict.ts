/** From the models' logits to one answer. Class 0 is no relation. */
import { argmax, dot, softmax, softmaxInPlace } from '../../../train/logistic-math.ts';
import { minimise } from '../../../train/logistic-solver.ts';

export interface Verdict {
  /** What each model's logits are multiplied by before they are added. */
  readonly weights: readonly number[];
  /** Added for each class. They undo the sampling of easy pairs. */
  readonly offsets: readonly number[];
  /** The likeliest relation is given if it is at least this likely. */
  readonly threshold: number;
}

/** Each model's logits for one pair. */
export type Opinions = readonly Float32Array[];

/** Of a weight or an offset about its usual value, which it keeps if there are no held-out pairs. */
const VARIANCE = { weight: 0.1, offset: 1 };
/** The F1 that is assumed, and how many pairs that assumption is worth. */
const USUAL = { f1: 0.8, pairs: 20 };

function probabilities(verdict: Verdict, opinions: Opinions): Float64Array {
  return softmax(combined(verdict, opinions));
}

export function decide(verdict: Verdict, opinions: Opinions): { label: number; score: number } {
  const all = probabilities(verdict, opinions);
  const best = 1 + argmax(all.subarray(1));
  const label = all[best] >= verdict.threshold ? best : 0;
  return { label, score: all[label] };
}

/** The blend with the least log loss on held-out pairs, and the threshold that suits its F1. */
export function fitVerdict(
  heldOut: readonly { opinions: Opinions; label: number }[],
  { models, classes, hasUnrelated }: { models: number; classes: number; hasUnrelated: boolean },
): Verdict {
  const blendAt = (point: Float64Array): Omit<Verdict, 'threshold'> => ({
    weights: Array.from(point.subarray(0, models), (change) => 1 / models + change),
    offsets: [...point.subarray(models)],
  });
  const solution = minimise((point, gradient) => {
    point.forEach((value, i) => (gradient[i] = value / VARIANCE[i < models ? 'weight' : 'offset']));
    let loss = dot(point, gradient) / 2;
    const blend = blendAt(point);
    for (const { opinions, label } of heldOut) {
      const errors = combined(blend, opinions);
      loss -= errors[label];
      loss += softmaxInPlace(errors);
      errors[label] -= 1;
      opinions.forEach((logits, model) => (gradient[model] += dot(logits, errors)));
      errors.forEach((error, own) => (gradient[models + own] += error));
    }
    return loss;
  }, models + classes);

  // An answer raises F1 if its chance of being right is over half the F1 itself. That rule is far
  // steadier than the best threshold on a few hundred relations.
  const verdict = { ...blendAt(solution), threshold: hasUnrelated ? USUAL.f1 / 2 : 0 };
  let [right, counted] = [USUAL.f1 * USUAL.pairs, 2 * USUAL.pairs];
  for (const { opinions, label } of heldOut) {
    const given = decide(verdict, opinions).label;
    counted += Number(given > 0) + Number(label > 0);
    right += Number(label > 0 && given === label);
  }
  return { ...verdict, threshold: hasUnrelated ? right / counted : 0 };
}

function combined(
  { weights, offsets }: Omit<Verdict, 'threshold'>,
  opinions: Opinions,
): Float64Array {
  return Float64Array.from(offsets, (offset, own) =>
    opinions.reduce((sum, logits, model) => sum + weights[model] * logits[own], offset),
  );
}
