/** The linear head on a document's embedding. */
import { dot } from '../../train/logistic-math.ts';
import { fitLogistic, type LinearHead } from '../../train/logistic.ts';
import { isMultiLabel, type Target } from '../../train/targets.ts';

/** scikit-learn's C, for embeddings of unit length. Scores are flat from 10 to 100. */
const STRENGTH = 20;
/** A label's name counts as this many notes: a help with few notes, and lost among many. */
const NAME_WEIGHT = 3;

/** Embeddings to fit a head on. */
export interface Embedded {
  readonly rows: readonly Float32Array[];
  readonly truth: readonly Target[];
  /** Of each label's name, in order. */
  readonly names: readonly Float32Array[];
}

export function fitHead(
  { rows, truth, names }: Embedded,
  multiLabel = isMultiLabel(truth),
): LinearHead {
  const weights = [...rows.map(() => 1), ...names.map(() => NAME_WEIGHT)];
  const labels = [...truth, ...names.map((_, label) => (multiLabel ? [label] : label))];
  return fitLogistic([...rows, ...names], labels, names.length, { strength: STRENGTH, weights });
}

export function headLogits({ weight, bias }: LinearHead, row: Float32Array): Float32Array {
  const width = row.length;
  return bias.map((own, i) => own + dot(weight.subarray(i * width, (i + 1) * width), row));
}
