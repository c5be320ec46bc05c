/**
 * What a classifier should answer. Everything that differs between one label a document and any
 * number of them is here, so that fitting, calibrating and scoring are written once.
 */
import { argmax, balancedWeights, sigmoid, softmax, softmaxInPlace } from './logistic-math.ts';

/** The index of a document's only label or, where labels are independent, a list of all that apply. */
export type Target = number | readonly number[];

export function labelsIn(target: Target): readonly number[] {
  return typeof target === 'number' ? [target] : target;
}

export function hasLabel(target: Target, label: number): boolean {
  return typeof target === 'number' ? target === label : target.includes(label);
}

/** The groups that a target counts in when sampling. Having no label is a group too. */
export function strataOf(target: Target): readonly number[] {
  const labels = labelsIn(target);
  return labels.length > 0 ? labels : [-1];
}

export function isMultiLabel(targets: readonly Target[]): boolean {
  return Array.isArray(targets[0]);
}

export function probabilitiesOf(logits: ArrayLike<number>, multiLabel: boolean): Float64Array {
  return multiLabel ? Float64Array.from(logits, sigmoid) : softmax(logits);
}

/** The likeliest label or, where they are independent, all that are more likely than not. */
export function chosenLabels(probabilities: ArrayLike<number>, multiLabel: boolean): number[] {
  if (!multiLabel) return [argmax(probabilities)];
  return Array.from(probabilities).flatMap((p, label) => (p > 0.5 ? [label] : []));
}

/** What each example weighs in each label's loss: [labels][examples]. */
export type Costs = readonly (readonly number[])[];

/** Makes every label weigh the same or, where they are independent, each one's presence and absence. */
export function balancedCosts(
  targets: readonly Target[],
  classes: number,
  weights?: readonly number[],
): Costs {
  if (!isMultiLabel(targets)) {
    return new Array<number[]>(classes).fill(
      balancedWeights(targets as number[], classes, weights),
    );
  }
  return Array.from({ length: classes }, (_, label) => {
    const sides = targets.map((target) => Number(hasLabel(target, label)));
    return balancedWeights(sides, 2, weights);
  });
}

/** Returns one example's weighted log loss, and replaces its logits with the gradient. */
export function logLoss(
  logits: Float64Array,
  target: Target,
  costs: Costs,
  example: number,
): number {
  if (typeof target === 'number') {
    const cost = costs[target][example];
    const own = logits[target];
    const loss = softmaxInPlace(logits) - own;
    logits[target] -= 1;
    for (let i = 0; i < logits.length; i++) logits[i] *= cost;
    return cost * loss;
  }
  let loss = 0;
  logits.forEach((logit, label) => {
    const [cost, wanted] = [costs[label][example], Number(target.includes(label))];
    loss += cost * binaryLoss(logit, wanted);
    logits[label] = cost * (sigmoid(logit) - wanted);
  });
  return loss;
}

/** The log loss of a logit against the probability that was `wanted`. */
export function binaryLoss(logit: number, wanted: number): number {
  return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - wanted * logit;
}
