import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels, type ProductOptions, type View } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

/** A matrix, or `columns` of its columns from `first` on. */
export function view(tensor: Tensor2D, first = 0, columns = tensor.shape[1]): View {
  const [rows, rowStride] = tensor.shape;
  return { tensor, rows, columns, offset: first, rowStride, columnStride: 1 };
}

export function transposed(matrix: View): View {
  const { rows, columns, rowStride, columnStride } = matrix;
  return {
    ...matrix,
    rows: columns,
    columns: rows,
    rowStride: columnStride,
    columnStride: rowStride,
  };
}

export function oriented(tensor: Tensor2D, transpose: boolean): View {
  return transpose ? transposed(view(tensor)) : view(tensor);
}

/** `scale · a · b + bias`, off the tape. */
export function product(
  a: View,
  b: View,
  { scale = 1, bias }: Partial<Pick<ProductOptions, 'scale' | 'bias'>> = {},
): Tensor2D {
  if (a.columns !== b.rows) {
    throw new RangeError(`Cannot multiply ${a.columns} columns by ${b.rows} rows.`);
  }
  const out = emptyMatrix(a.rows, b.columns);
  kernels().matmul(a, b, view(out), { scale, bias });
  return out;
}

/** The f32 product of two matrices, either of which may be transposed first. */
export function matmul(a: Tensor2D, b: Tensor2D, transposeA = false, transposeB = false): Tensor2D {
  const left = (tensor: Tensor2D): View => oriented(tensor, transposeA);
  const right = (tensor: Tensor2D): View => oriented(tensor, transposeB);
  return record(product(left(a), right(b)), { a, b }, { a, b }, (dy, saved) => ({
    a: () =>
      transposeA
        ? product(right(saved.b), transposed(view(dy)))
        : product(view(dy), transposed(right(saved.b))),
    b: () =>
      transposeB
        ? product(transposed(view(dy)), left(saved.a))
        : product(transposed(left(saved.a)), view(dy)),
  }));
}
