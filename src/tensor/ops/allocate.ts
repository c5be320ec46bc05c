import type { Rank, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';

export function emptyVector(size: number): Tensor1D {
  return kernels().empty<Rank.R1>([size]);
}

export function emptyMatrix(rows: number, columns: number): Tensor2D {
  return kernels().empty<Rank.R2>([rows, columns]);
}
