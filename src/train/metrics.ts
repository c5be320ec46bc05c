/** Scores for classification, as scikit-learn defines them, each with its interval. */
import { UserError } from '../errors.ts';
import {
  dealBundles,
  effectiveCount,
  intervalOf,
  resample,
  sumTallies,
  type Interval,
} from './metrics-intervals.ts';
import {
  addAnswer,
  addRanks,
  CORRECT,
  emptyTally,
  FIELDS,
  figuresOf,
  PREDICTED,
  SUPPORT,
  type Figures,
} from './metrics-tally.ts';
import { chosenLabels, isMultiLabel, labelsIn, probabilitiesOf, type Target } from './targets.ts';

export { argmax, softmax } from './logistic-math.ts';
export type { Interval };

export interface LabelScores {
  /** How many documents have the label. */
  support: number;
  predicted: number;
  correct: number;
  /** A score with nothing to divide by is 0, and its interval runs from 0 to 1. */
  precision: number;
  recall: number;
  f1: number;
  intervals: { precision: Interval; recall: Interval; f1: Interval };
}

export interface ClassScores {
  n: number;
  /** For a multi-label model, the share of documents with every label right. */
  accuracy: number;
  macroF1: number;
  /** For a multi-label model. With one label a document it would be the accuracy. */
  microF1?: number;
  weightedF1: number;
  balancedAccuracy: number;
  /** Absent when every document has the same label. */
  rocAuc?: number;
  intervals: {
    accuracy: Interval;
    macroF1: Interval;
    microF1?: Interval;
    weightedF1: Interval;
    balancedAccuracy: Interval;
    rocAuc?: Interval;
  };
  perLabel: Record<string, LabelScores>;
  /** The model's labels, then any others in the truth. Counts are [true][predicted]. Absent for a multi-label model. */
  confusion?: { labels: string[]; counts: number[][] };
}

export interface Answers {
  /** The model's labels, in the order of each document's probabilities. */
  labels: readonly string[];
  /** Each document's label or, for a multi-label model, its list of them. */
  truth: readonly (string | readonly string[])[];
  probabilities: readonly ArrayLike<number>[];
  /** Each document's patient. A document with none stands alone. */
  groups?: readonly (string | undefined)[];
}

/** More than this means the wrong column, and a confusion matrix too large to hold. */
const MAX_UNKNOWN_LABELS = 1000;

export function scoreClasses(input: Answers): ClassScores {
  const labels = allLabels(input);
  const multiLabel = Array.isArray(input.truth[0]);
  const truth = input.truth.map((own) =>
    [...new Set([own].flat())].map((label) => labels.indexOf(label)),
  );
  const predicted = input.probabilities.map((own) => chosenLabels(own, multiLabel));
  const patients = new Map<string | number, number>();
  const patientOf = truth.map((_, i) => {
    const key = input.groups?.[i] ?? i;
    const patient = patients.get(key) ?? patients.size;
    patients.set(key, patient);
    return patient;
  });

  const bundleOf = dealBundles(patients.size);
  const bundles: Float64Array[] = [];
  const tallies = patientOf.map(
    (patient) => (bundles[bundleOf[patient]] ??= emptyTally(labels.length)),
  );
  const behind = labels.map(() => ({ precision: new Set(), recall: new Set(), f1: new Set() }));
  truth.forEach((own, i) => {
    addAnswer(tallies[i], own, predicted[i]);
    for (const label of own) behind[label].recall.add(patientOf[i]);
    for (const label of predicted[i]) behind[label].precision.add(patientOf[i]);
    for (const label of [...own, ...predicted[i]]) behind[label].f1.add(patientOf[i]);
  });
  labels.forEach((_, label) => {
    const scores = new Float64Array(truth.length);
    if (label < input.labels.length) input.probabilities.forEach((p, i) => (scores[i] = p[label]));
    addRanks(
      tallies,
      truth.map((own) => own.includes(label)),
      label,
      scores,
    );
  });

  const total = sumTallies(bundles);
  const figures = figuresOf(total, multiLabel);
  const resamples = resample(bundles, (sum) => figuresOf(sum, multiLabel));
  const interval = (pick: (figures: Figures) => number, count: number): Interval =>
    intervalOf(pick(figures) || 0, resamples.map(pick), count);
  const macroCount = Math.min(
    effectiveCount(behind.map(({ recall }) => recall.size)),
    multiLabel ? patients.size : Infinity,
  );
  const hasAuc = !Number.isNaN(figures.rocAuc);

  const scoreLabel = (label: number): LabelScores => {
    const around = (name: keyof LabelScores['intervals']): Interval =>
      interval(({ perLabel }) => perLabel[label][name], behind[label][name].size);
    const { precision, recall, f1 } = figures.perLabel[label];
    return {
      support: total[label * FIELDS + SUPPORT],
      predicted: total[label * FIELDS + PREDICTED],
      correct: total[label * FIELDS + CORRECT],
      precision: precision || 0,
      recall: recall || 0,
      f1: f1 || 0,
      intervals: { precision: around('precision'), recall: around('recall'), f1: around('f1') },
    };
  };
  return {
    n: truth.length,
    accuracy: figures.accuracy,
    macroF1: figures.macroF1 || 0,
    ...(multiLabel && { microF1: figures.microF1 || 0 }),
    weightedF1: figures.weightedF1 || 0,
    balancedAccuracy: figures.balancedAccuracy || 0,
    ...(hasAuc && { rocAuc: figures.rocAuc }),
    intervals: {
      accuracy: interval((f) => f.accuracy, patients.size),
      macroF1: interval((f) => f.macroF1, macroCount),
      ...(multiLabel && { microF1: interval((f) => f.microF1, patients.size) }),
      weightedF1: interval((f) => f.weightedF1, patients.size),
      balancedAccuracy: interval((f) => f.balancedAccuracy, macroCount),
      ...(hasAuc && { rocAuc: interval((f) => f.rocAuc, macroCount) }),
    },
    perLabel: Object.fromEntries(labels.map((name, label) => [name, scoreLabel(label)])),
    ...(!multiLabel && { confusion: confusionOf(labels, truth, predicted) }),
  };
}

function confusionOf(
  labels: string[],
  truth: number[][],
  predicted: number[][],
): ClassScores['confusion'] {
  const counts = labels.map(() => labels.map(() => 0));
  truth.forEach(([label], i) => counts[label][predicted[i][0]]++);
  return { labels, counts };
}

/** The score alone, for choosing between models. */
export function macroF1(
  truth: readonly Target[],
  predicted: readonly Target[],
  classes: number,
): number {
  const tally = emptyTally(classes);
  truth.forEach((own, i) => addAnswer(tally, labelsIn(own), labelsIn(predicted[i])));
  return figuresOf(tally, isMultiLabel(truth)).macroF1 || 0;
}

/** The same, from logits. */
export function macroF1OfLogits(truth: readonly Target[], logits: readonly Float32Array[]): number {
  const multiLabel = isMultiLabel(truth);
  const predicted = logits.map((own) => chosenLabels(probabilitiesOf(own, multiLabel), multiLabel));
  return macroF1(truth, predicted, logits[0].length);
}

function allLabels({ labels, truth }: Answers): string[] {
  if (truth.length === 0) {
    throw new UserError('There are no labelled notes to score; check the label column.');
  }
  const all = [...new Set([...labels, ...truth.flat()])];
  if (all.length - labels.length > MAX_UNKNOWN_LABELS) {
    throw new UserError(
      `The notes have over ${MAX_UNKNOWN_LABELS} labels that the model does not know; check the label column.`,
    );
  }
  return all;
}
