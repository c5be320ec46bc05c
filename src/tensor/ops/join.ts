import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels, type View } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';
import { view } from './matmul.ts';

/** Two matrices of as many rows, side by side. */
export function joinColumns(left: Tensor2D, right: Tensor2D): Tensor2D {
  const [rows, split] = left.shape;
  const [, rest] = right.shape;
  const copy = (source: View, target: View): Tensor2D => {
    kernels().copyRows(source, target, [{ from: 0, to: 0, length: rows }]);
    return target.tensor;
  };
  const out = emptyMatrix(rows, split + rest);
  copy(view(left), view(out, 0, split));
  copy(view(right), view(out, split, rest));
  return record(out, { left, right }, {}, (dy) => ({
    left: () => copy(view(dy, 0, split), view(emptyMatrix(rows, split))),
    right: () => copy(view(dy, split, rest), view(emptyMatrix(rows, rest))),
  }));
}
