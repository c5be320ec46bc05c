import type { Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels, type AttentionPattern, type Sequences } from '../kernels.ts';
import type { Precision } from '../options.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

export interface AttentionOptions {
  readonly heads: number;
  /** A token sees none that follow it. */
  readonly causal?: boolean;
  /** A token sees this many on each side. */
  readonly window?: number;
  readonly dropout?: Dropout;
  readonly precision?: Precision;
}

/**
 * Self-attention within each sequence, from `qkv` [tokens, 3 * width] to [tokens, width]. The
 * backward pass recomputes the softmax, so nothing of length squared is kept.
 */
export function attention(
  qkv: Tensor2D,
  sequences: Sequences,
  { heads, causal, window = sequences.longest, dropout, precision = 'f32' }: AttentionOptions,
): Tensor2D {
  const [tokens, tripleWidth] = qkv.shape;
  const after = causal ? 0 : window;
  const pattern: AttentionPattern = { heads, before: window, after, dropout, precision };
  const out = emptyMatrix(tokens, tripleWidth / 3);
  const logSums = emptyMatrix(tokens, heads);
  kernels().attention(qkv, sequences, pattern, out, logSums);
  return record(out, { qkv }, { qkv, out, logSums, starts: sequences.starts }, (dy, saved) => ({
    qkv: () => {
      const dQkv = emptyMatrix(tokens, tripleWidth);
      const same = { ...sequences, starts: saved.starts };
      kernels().attentionGradient(dy, saved.qkv, same, pattern, saved.out, saved.logSums, dQkv);
      return dQkv;
    },
  }));
}
