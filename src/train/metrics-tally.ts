/**
 * Every score as a function of sums over documents. A resample is then a sum of tallies, and the
 * bootstrap never has to revisit or sort the documents.
 */

/** A tally has these fields for each label in turn, then its documents and those wholly right. */
export const SUPPORT = 0;
export const PREDICTED = 1;
export const CORRECT = 2;
/** Over the label's documents: the share of other documents that each outranks, less half the AUC. */
const OWN_RANK = 3;
/** Over the other documents: the share of the label's that outrank each, less half the AUC. */
const OTHER_RANK = 4;
export const FIELDS = 5;

/** NaN stands for a score that the tallied documents leave undefined. */
export interface Figures {
  accuracy: number;
  macroF1: number;
  microF1: number;
  weightedF1: number;
  balancedAccuracy: number;
  rocAuc: number;
  perLabel: { precision: number; recall: number; f1: number }[];
}

export function emptyTally(classes: number): Float64Array {
  return new Float64Array(classes * FIELDS + 2);
}

export function addAnswer(
  tally: Float64Array,
  truth: readonly number[],
  predicted: readonly number[],
): void {
  const correct = truth.filter((label) => predicted.includes(label));
  for (const label of truth) tally[label * FIELDS + SUPPORT]++;
  for (const label of predicted) tally[label * FIELDS + PREDICTED]++;
  for (const label of correct) tally[label * FIELDS + CORRECT]++;
  tally[tally.length - 2]++;
  if (2 * correct.length === truth.length + predicted.length) tally[tally.length - 1]++;
}

/**
 * Adds one label's ranks to each document's tally. These are DeLong's placement values: over all
 * documents they give the AUC exactly, ties included, and over a resample to first order.
 */
export function addRanks(
  tallies: readonly Float64Array[],
  isOwn: readonly boolean[],
  label: number,
  scores: Float64Array,
): void {
  const own = scores.filter((_, i) => isOwn[i]).sort();
  const others = scores.filter((_, i) => !isOwn[i]).sort();
  if (own.length === 0 || others.length === 0) return;
  const auc = own.reduce((sum, score) => sum + shareBelow(others, score), 0) / own.length;
  scores.forEach((score, i) => {
    const rank = isOwn[i] ? shareBelow(others, score) : 1 - shareBelow(own, score);
    tallies[i][label * FIELDS + (isOwn[i] ? OWN_RANK : OTHER_RANK)] += rank - auc / 2;
  });
}

/** Ties count as half. */
function shareBelow(sorted: Float64Array, score: number): number {
  return (countBelow(sorted, score, false) + countBelow(sorted, score, true)) / 2 / sorted.length;
}

function countBelow(sorted: Float64Array, score: number, orEqual: boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < score || (orEqual && sorted[middle] === score)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function figuresOf(tally: Float64Array, multiLabel: boolean): Figures {
  const [n, right] = tally.subarray(-2);
  const perLabel: Figures['perLabel'] = [];
  const aucs: number[] = [];
  const balanced: number[] = [];
  const all = { support: 0, predicted: 0, correct: 0, f1: 0 };
  for (let at = 0; at + FIELDS < tally.length; at += FIELDS) {
    const support = tally[at + SUPPORT];
    const predicted = tally[at + PREDICTED];
    const correct = tally[at + CORRECT];
    const f1 = (2 * correct) / (support + predicted);
    const recall = correct / support;
    perLabel.push({ precision: correct / predicted, recall, f1 });
    // With independent labels, recall alone would reward giving them all.
    balanced.push(multiLabel ? (recall + 1 - (predicted - correct) / (n - support)) / 2 : recall);
    all.support += support;
    all.predicted += predicted;
    all.correct += correct;
    if (support > 0) all.f1 += support * f1;
    if (support > 0 && support < n) {
      aucs.push(tally[at + OWN_RANK] / support + tally[at + OTHER_RANK] / (n - support));
    }
  }
  return {
    accuracy: right / n,
    macroF1: meanOfDefined(perLabel.map(({ f1 }) => f1)),
    microF1: (2 * all.correct) / (all.support + all.predicted),
    weightedF1: all.f1 / all.support,
    balancedAccuracy: meanOfDefined(balanced),
    rocAuc: Math.min(1, Math.max(0, meanOfDefined(aucs))),
    perLabel,
  };
}

function meanOfDefined(values: readonly number[]): number {
  const defined = values.filter((value) => !Number.isNaN(value));
  return defined.reduce((a, b) => a + b, 0) / defined.length;
}
