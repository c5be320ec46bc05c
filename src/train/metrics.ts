/** Scores for single-label classification, as scikit-learn defines them, each with its interval. */
import { UserError } from '../errors.ts';
import { argmax } from './logistic-math.ts';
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
  FIELDS,
  figuresOf,
  PREDICTED,
  SUPPORT,
  type Figures,
} from './metrics-tally.ts';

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
  truth: readonly string[];
  probabilities: readonly ArrayLike<number>[];
  /** Each document's patient. A document with none stands alone. */
  groups?: readonly (string | undefined)[];
}

/** More than this means the wrong column, and a confusion matrix too large to hold. */
const MAX_UNKNOWN_LABELS = 1000;

export function scoreClasses(input: Answers): ClassScores {
  const labels = allLabels(input);
  const truth = input.truth.map((label) => labels.indexOf(label));
  const predicted = input.probabilities.map(argmax);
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
    (patient) => (bundles[bundleOf[patient]] ??= new Float64Array(labels.length * FIELDS)),
  );
  const counts = labels.map(() => labels.map(() => 0));
  const behind = labels.map(() => ({ precision: new Set(), recall: new Set(), f1: new Set() }));
  truth.forEach((label, i) => {
    addAnswer(tallies[i], label, predicted[i]);
    counts[label][predicted[i]]++;
    const [own, given] = [behind[label], behind[predicted[i]]];
    for (const set of [own.recall, own.f1, given.precision, given.f1]) set.add(patientOf[i]);
  });
  labels.forEach((_, label) => {
    const scores = new Float64Array(truth.length);
    if (label < input.labels.length) input.probabilities.forEach((p, i) => (scores[i] = p[label]));
    addRanks(tallies, truth, label, scores);
  });

  const total = sumTallies(bundles);
  const figures = figuresOf(total);
  const resamples = resample(bundles, figuresOf);
  const interval = (pick: (figures: Figures) => number, count: number): Interval =>
    intervalOf(pick(figures), resamples.map(pick), count);
  const macroCount = effectiveCount(behind.map(({ recall }) => recall.size));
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
    macroF1: figures.macroF1,
    weightedF1: figures.weightedF1,
    balancedAccuracy: figures.balancedAccuracy,
    ...(hasAuc && { rocAuc: figures.rocAuc }),
    intervals: {
      accuracy: interval((f) => f.accuracy, patients.size),
      macroF1: interval((f) => f.macroF1, macroCount),
      weightedF1: interval((f) => f.weightedF1, patients.size),
      balancedAccuracy: interval((f) => f.balancedAccuracy, macroCount),
      ...(hasAuc && { rocAuc: interval((f) => f.rocAuc, macroCount) }),
    },
    perLabel: Object.fromEntries(labels.map((name, label) => [name, scoreLabel(label)])),
    confusion: { labels, counts },
  };
}

/** The score alone, for choosing between models. */
export function macroF1(
  truth: readonly number[],
  predicted: readonly number[],
  classes: number,
): number {
  const tally = new Float64Array(classes * FIELDS);
  truth.forEach((label, i) => addAnswer(tally, label, predicted[i]));
  return figuresOf(tally).macroF1;
}

function allLabels({ labels, truth }: Answers): string[] {
  if (truth.length === 0) {
    throw new UserError('There are no labelled notes to score; check the label column.');
  }
  const all = [...new Set([...labels, ...truth])];
  if (all.length - labels.length > MAX_UNKNOWN_LABELS) {
    throw new UserError(
      `The notes have over ${MAX_UNKNOWN_LABELS} labels that the model does not know; check the label column.`,
    );
  }
  return all;
}
