import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix, emptyVector } from './allocate.ts';

/** The sum of the rows of `x ∘ factors`, off the tape: the gradient of a gain or a bias. */
export function sumRows(x: Tensor2D, factors?: Tensor2D): Tensor1D {
  const out = emptyVector(x.shape[1]);
  kernels().sumRows(x, factors, out);
  return out;
}

/** Multiplies each row of `x` [tokens, width] by `gain` [width], and adds `shift` [width]. */
export function scaleColumns(x: Tensor2D, gain: Tensor1D, shift?: Tensor1D): Tensor2D {
  return record(scaled(x, gain, shift), { x, gain, shift }, { x, gain }, (dy, saved) => ({
    x: () => scaled(dy, saved.gain),
    gain: () => sumRows(dy, saved.x),
    shift: () => sumRows(dy),
  }));
}

function scaled(x: Tensor2D, gain: Tensor1D, shift?: Tensor1D): Tensor2D {
  const out = emptyMatrix(...x.shape);
  kernels().scaleColumns(x, gain, shift, out);
  return out;
}
