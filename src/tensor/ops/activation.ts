import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels, type Activation } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

export function activate(x: Tensor2D, activation: Activation): Tensor2D {
  return activation === 'none' ? x : activateInto(emptyMatrix(...x.shape), x, activation);
}

/** SwiGLU and its kin: the activation of each row's first half, times its second half. */
export function gate(x: Tensor2D, activation: Activation): Tensor2D {
  return activateInto(emptyMatrix(x.shape[0], x.shape[1] / 2), x, activation);
}

function activateInto(out: Tensor2D, x: Tensor2D, activation: Activation): Tensor2D {
  kernels().activate(x, activation, out);
  return record(out, { x }, { x }, (dy, saved) => ({
    x: () => {
      const dx = emptyMatrix(...saved.x.shape);
      kernels().activateGradient(dy, saved.x, activation, dx);
      return dx;
    },
  }));
}
