import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

/** Applies the mask, off the tape. */
export function masked(x: Tensor2D, mask: Dropout): Tensor2D {
  const out = emptyMatrix(...x.shape);
  kernels().dropout(x, mask, out);
  return out;
}

export function dropout(x: Tensor2D, mask: Dropout | undefined): Tensor2D {
  return mask ? record(masked(x, mask), { x }, {}, (dy) => ({ x: () => masked(dy, mask) })) : x;
}
