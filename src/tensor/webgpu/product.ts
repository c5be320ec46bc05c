/** Chooses and sizes the pass for a matrix product. */
import { ACTIVATIONS, type Activation, type ProductOptions, type View } from '../kernels.ts';
import type { GpuBackend } from './backend.ts';
import { SHADERS } from './shaders.ts';

interface Options extends ProductOptions {
  readonly activation?: Activation;
}

/** An output no wider than this would leave most of a tile, and of the GPU, idle. */
const THIN = 32;

/** How a view lies in memory: as runs of consecutive elements, `stride` apart. */
function storage(view: View): { transposed: boolean; stride: number; aligned: boolean } {
  const transposed = view.columnStride !== 1;
  const [stride, run] = transposed
    ? [view.columnStride, view.rows]
    : [view.rowStride, view.columns];
  return { transposed, stride, aligned: [view.offset, stride, run].every((n) => n % 4 === 0) };
}

export function multiply(gpu: GpuBackend, a: View, b: View, out: View, options: Options): void {
  const { scale, accumulate = false, dropout, bias, activation = 'none' } = options;
  const { rows, columns } = out;
  const [left, right, result] = [a, b, out].map(storage);
  // Unless `a` is transposed its rows are tokens, whose number must not change the order of a sum.
  const thin = columns <= THIN || (left.transposed && rows <= THIN);
  const [shader, tile] = thin ? [SHADERS.productSplit, 8] : [SHADERS.productTiled, 64];
  gpu.dispatch(
    shader,
    { a: a.tensor, b: b.tensor, bias, out: out.tensor },
    {
      groups: Math.ceil(rows / tile) * Math.ceil(columns / tile),
      constants: {
        ALIGNED: left.aligned && right.aligned && result.aligned,
        TRANSPOSE_A: left.transposed,
        TRANSPOSE_B: right.transposed,
      },
      params: {
        rows,
        depth: a.columns,
        columns,
        aOffset: a.offset,
        aStride: left.stride,
        bOffset: b.offset,
        bStride: right.stride,
        outOffset: out.offset,
        outStride: result.stride,
        scale,
        biased: bias !== undefined,
        activation: ACTIVATIONS.indexOf(activation),
        accumulate,
      },
      dropout,
      work: rows * a.columns * columns,
    },
  );
}
