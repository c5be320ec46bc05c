/** Small pieces of arithmetic that classifiers and their scores share. */

/** The first of equals wins. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function softmax(logits: ArrayLike<number>, multiplier = 1): Float64Array {
  const result = new Float64Array(logits.length);
  for (let i = 0; i < result.length; i++) result[i] = multiplier * logits[i];
  softmaxInPlace(result);
  return result;
}

/** Returns the log of the sum of the exponentials, from which a log loss follows exactly. */
export function softmaxInPlace(values: Float64Array): number {
  const top = values[argmax(values)];
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] = Math.exp(values[i] - top);
  for (let i = 0; i < values.length; i++) values[i] /= total;
  return top + Math.log(total);
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** The count, or the total weight, of each class. */
export function classTotals(
  labels: readonly number[],
  classes: number,
  weights?: readonly number[],
): Float64Array {
  const totals = new Float64Array(classes);
  labels.forEach((label, i) => (totals[label] += weights?.[i] ?? 1));
  return totals;
}

/** Rescales the examples' weights so that every class present weighs the same. The sum is kept. */
export function balancedWeights(
  labels: readonly number[],
  classes: number,
  weights?: readonly number[],
): number[] {
  const totals = classTotals(labels, classes, weights);
  const each = totals.reduce((a, b) => a + b, 0) / totals.filter((total) => total > 0).length;
  return labels.map((label, i) => ((weights?.[i] ?? 1) * each) / (totals[label] || 1));
}
