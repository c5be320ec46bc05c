import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels, type Norm } from '../kernels.ts';
import { isRecording, record, shared } from '../tape.ts';
import { emptyMatrix, emptyVector } from './allocate.ts';
import { sumRows } from './scale.ts';

/** `layerNorm(dropout(x) + residual)` over each row of [tokens, width]. */
export function addNorm(
  x: Tensor2D,
  residual: Tensor2D | undefined,
  norm: Norm,
  dropout?: Dropout,
): Tensor2D {
  const [tokens, width] = x.shape;
  const out = emptyMatrix(tokens, width);
  const state = isRecording()
    ? { normalised: emptyMatrix(tokens, width), scales: emptyVector(tokens) }
    : undefined;
  kernels().addNorm(x, residual, norm, dropout, out, state);
  if (!state) return out;

  const { gain, bias } = norm;
  return record(out, { x, residual, gain, bias }, { ...state, gain }, (dy, saved) => {
    const inputGradients = shared(() => {
      const dSum = emptyMatrix(tokens, width);
      const dropped = dropout && { dropout, dx: emptyMatrix(tokens, width) };
      kernels().addNormGradient(dy, saved, { ...norm, gain: saved.gain }, dSum, dropped);
      return { dSum, dx: dropped?.dx ?? dSum };
    });
    return {
      x: () => inputGradients().dx.clone(),
      residual: () => inputGradients().dSum.clone(),
      gain: () => sumRows(dy, saved.normalised),
      bias: () => sumRows(dy),
    };
  });
}
