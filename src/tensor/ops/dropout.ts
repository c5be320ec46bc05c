import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

const KEEP_ALL: Dropout = { rate: 0, seed: 0 };

/** Applies the mask and adds `base`, off the tape. */
export function masked(x: Tensor2D, mask: Dropout, base?: Tensor2D): Tensor2D {
  const out = emptyMatrix(...x.shape);
  kernels().dropout(x, mask, base, out);
  return out;
}

export function dropout(x: Tensor2D, mask: Dropout | undefined): Tensor2D {
  return mask ? record(masked(x, mask), { x }, {}, (dy) => ({ x: () => masked(dy, mask) })) : x;
}

/** `dropout(x) + residual`, in one pass. */
export function addResidual(x: Tensor2D, residual: Tensor2D, mask?: Dropout): Tensor2D {
  return record(masked(x, mask ?? KEEP_ALL, residual), { x, residual }, {}, (dy) => ({
    x: () => (mask ? masked(dy, mask) : dy.clone()),
    residual: () => dy.clone(),
  }));
}
