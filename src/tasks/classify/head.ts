/** The linear head on a document's embedding. */
import { dot } from '../../train/logistic-math.ts';
import { fitLogistic, type LinearHead } from '../../train/logistic.ts';
import { isMultiLabel, type Target } from '../../train/targets.ts';

/** scikit-learn's C, for embeddings of unit length. Scores are flat from 10 to 100. */
const STRENGTH = 20;
/** A label's name counts as this many notes: a help with few notes, and lost among many. */
const NAME_WEIGHT = 3;
/** The columns' variances, summed, that `STRENGTH` suits. A sentence encoder's come to more. */
const LEAST_SPREAD = 0.2;
/** In multiples of the median column's standard deviation. */
const WIDEST_COLUMN = 3;

/** Embeddings to fit a head on. */
export interface Embedded {
  readonly rows: readonly Float32Array[];
  readonly truth: readonly Target[];
  /** Of each label's name, in order. */
  readonly names: readonly Float32Array[];
}

/** Makes a head from some notes' embeddings and their labels. */
export type HeadFitter = (rows: readonly Float32Array[], truth: readonly Target[]) => LinearHead;

export function fitHead(
  { rows, truth, names }: Embedded,
  multiLabel = isMultiLabel(truth),
): LinearHead {
  const weights = [...rows.map(() => 1), ...names.map(() => NAME_WEIGHT)];
  const labels = [...truth, ...names.map((_, label) => (multiLabel ? [label] : label))];
  return fitLogistic([...rows, ...names], labels, names.length, { strength: STRENGTH, weights });
}

/**
 * As `fitHead`, for any encoder. One that was not trained to embed sentences gives nearly the same
 * vector for every note, and a decoder's few huge columns drown the rest, so the penalty would leave
 * a flat head. Columns are scaled for the fit, and the scales folded into the weights.
 */
export function fitScaledHead({ rows, truth, names }: Embedded, multiLabel: boolean): LinearHead {
  const scales = columnScales(rows, names[0].length);
  const scaled = (row: Float32Array): Float32Array =>
    row.map((value, i) => value * scales[i % scales.length]);
  const head = fitHead({ rows: rows.map(scaled), truth, names: names.map(scaled) }, multiLabel);
  return { ...head, weight: scaled(head.weight) };
}

function columnScales(rows: readonly Float32Array[], width: number): Float64Array {
  const deviations = Float64Array.from({ length: width }, (_, i) => {
    const mean = rows.reduce((sum, row) => sum + row[i], 0) / rows.length;
    return Math.sqrt(rows.reduce((sum, row) => sum + (row[i] - mean) ** 2, 0) / rows.length);
  });
  const widest = WIDEST_COLUMN * deviations.toSorted()[width >> 1];
  // Too few rows, or all alike, say nothing of how notes vary.
  if (!(widest > 1e-6)) return deviations.fill(1);
  const spread = deviations.reduce((sum, own) => sum + Math.min(own, widest) ** 2, 0);
  const gain = Math.max(1, Math.sqrt(LEAST_SPREAD / spread));
  return deviations.map((own) => gain * Math.min(1, widest / own));
}

export function headLogits({ weight, bias }: LinearHead, row: Float32Array): Float32Array {
  const width = row.length;
  return bias.map((own, i) => own + dot(weight.subarray(i * width, (i + 1) * width), row));
}
