import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix, emptyVector } from './allocate.ts';

/** Each row's softmax cross-entropy, from `logits` [rows, classes] and int32 `labels` [rows]. */
export function crossEntropy(logits: Tensor2D, labels: Tensor1D): Tensor1D {
  const losses = emptyVector(labels.size);
  kernels().crossEntropy(logits, labels, losses);
  return record(losses, { logits }, { logits, labels, losses }, (dy, saved) => ({
    logits: () => {
      const dLogits = emptyMatrix(...saved.logits.shape);
      kernels().crossEntropyGradient(dy, saved.logits, saved.labels, saved.losses, dLogits);
      return dLogits;
    },
  }));
}
