import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels, type Sequences } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

/** The mean of each sequence, from [tokens, width] to [sequences, width]. */
export function pool(x: Tensor2D, sequences: Sequences): Tensor2D {
  const [tokens, width] = x.shape;
  const out = emptyMatrix(sequences.count, width);
  kernels().pool(x, sequences, out);
  return record(out, { x }, { starts: sequences.starts }, (dy, { starts }) => ({
    x: () => {
      const dx = emptyMatrix(tokens, width);
      kernels().poolGradient(dy, { ...sequences, starts }, dx);
      return dx;
    },
  }));
}
