/** The linear head on a document's embedding. */
import { dot } from '../../train/logistic-math.ts';
import { fitLogistic, type LinearHead } from '../../train/logistic.ts';

/** scikit-learn's C, for embeddings of unit length. Scores are flat from 10 to 100. */
const STRENGTH = 20;

export interface Examples {
  readonly rows: readonly Float32Array[];
  readonly truth: readonly number[];
  readonly classes: number;
}

export function fitHead({ rows, truth, classes }: Examples): LinearHead {
  return fitLogistic(rows, truth, classes, { strength: STRENGTH });
}

export function headLogits({ weight, bias }: LinearHead, row: Float32Array): Float32Array {
  const width = row.length;
  return bias.map((own, i) => own + dot(weight.subarray(i * width, (i + 1) * width), row));
}

/** Each row's logits from a head that did not see the row's fold. */
export async function crossValidateHead(
  { rows, truth, classes }: Examples,
  foldOf: readonly number[],
  pause: () => Promise<void>,
): Promise<Float32Array[]> {
  const logits = rows.map((): Float32Array => new Float32Array(classes));
  for (const fold of new Set(foldOf)) {
    const outside = (_: unknown, i: number): boolean => foldOf[i] !== fold;
    if (!rows.some(outside)) continue;
    const head = fitHead({ rows: rows.filter(outside), truth: truth.filter(outside), classes });
    rows.forEach((row, i) => {
      if (foldOf[i] === fold) logits[i] = headLogits(head, row);
    });
    await pause();
  }
  return logits;
}
