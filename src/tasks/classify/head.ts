/** The linear head on a document's embedding. */
import { dot } from '../../train/logistic-math.ts';
import { fitLogistic, type LinearHead } from '../../train/logistic.ts';

/** scikit-learn's C, for embeddings of unit length. Scores are flat from 10 to 100. */
const STRENGTH = 20;
/** A label's name counts as this many notes: a help with few notes, and lost among many. */
const NAME_WEIGHT = 3;

/** Embeddings to fit a head on. */
export interface Embedded {
  readonly rows: readonly Float32Array[];
  readonly truth: readonly number[];
  /** Of each label's name, in order. */
  readonly names: readonly Float32Array[];
}

export function fitHead({ rows, truth, names }: Embedded): LinearHead {
  const weights = [...rows.map(() => 1), ...names.map(() => NAME_WEIGHT)];
  const labels = [...truth, ...names.keys()];
  return fitLogistic([...rows, ...names], labels, names.length, { strength: STRENGTH, weights });
}

export function headLogits({ weight, bias }: LinearHead, row: Float32Array): Float32Array {
  const width = row.length;
  return bias.map((own, i) => own + dot(weight.subarray(i * width, (i + 1) * width), row));
}

/**
 * Each row's logits from a head that did not see the row's fold. A row has none if its label is in no
 * other fold, because that head would say nothing about one that knows the label.
 */
export async function crossValidateHead(
  { rows, truth, names }: Embedded,
  foldOf: readonly number[],
  pause: () => Promise<void>,
): Promise<(Float32Array | undefined)[]> {
  const logits = new Array<Float32Array | undefined>(rows.length);
  for (const fold of new Set(foldOf)) {
    const outside = (_: unknown, i: number): boolean => foldOf[i] !== fold;
    const seen = truth.filter(outside);
    const known = new Set(seen);
    const head = fitHead({ rows: rows.filter(outside), truth: seen, names });
    rows.forEach((row, i) => {
      if (foldOf[i] === fold && known.has(truth[i])) logits[i] = headLogits(head, row);
    });
    await pause();
  }
  return logits;
}
