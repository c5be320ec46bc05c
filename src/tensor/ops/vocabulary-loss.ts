import * as tf from '@tensorflow/tfjs';
import type { Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';
import { isRecording, record } from '../tape.ts';
import { emptyMatrix, emptyVector } from './allocate.ts';
import { packedProduct, type FrozenWeight } from './linear.ts';
import { view } from './matmul.ts';

/** Logits held at once: 16 MB, which is 137 rows of BERT's vocabulary. */
const MOST_LOGITS = 2 ** 22;

/**
 * `crossEntropy(linear(x, weight, { bias }), targets)` for `x` [rows, width], a few rows at a time,
 * so that no [rows, vocabulary] tensor is ever made. Only `x` gets a gradient. It is worked out while
 * each piece's logits are at hand, so none is computed twice.
 */
export function vocabularyLoss(
  x: Tensor2D,
  weight: FrozenWeight,
  bias: Tensor1D | undefined,
  targets: Int32Array,
  mostLogits = MOST_LOGITS,
): Tensor1D {
  const [rows, width] = x.shape;
  const pieces = Math.ceil(rows / Math.max(1, Math.floor(mostLogits / weight.forward.outputs)));
  const slopes = isRecording() ? emptyMatrix(rows, width) : undefined;
  const parts = Array.from({ length: pieces }, (_, piece) =>
    tf.tidy(() => {
      const [start, end] = [piece, piece + 1].map((edge) => Math.floor((edge * rows) / pieces));
      const length = end - start;
      const own = emptyMatrix(length, width);
      kernels().copyRows(view(x), view(own), [{ from: start, to: 0, length }]);
      const logits = packedProduct(own, weight.forward, bias, 'none');
      const labels = tf.tensor1d(targets.slice(start, end), 'int32');
      const losses = emptyVector(length);
      kernels().crossEntropy(logits, labels, losses);
      if (slopes) {
        const dLogits = emptyMatrix(...logits.shape);
        kernels().crossEntropyGradient(tf.ones([length]), logits, labels, losses, dLogits);
        const dOwn = packedProduct(dLogits, weight.backward, undefined, 'none');
        kernels().copyRows(view(dOwn), view(slopes), [{ from: 0, to: start, length }]);
      }
      return losses;
    }),
  );
  const losses = emptyVector(rows);
  kernels().join(parts, losses);
  tf.dispose(parts);
  if (!slopes) return losses;
  return record(losses, { x }, { slopes }, (dy, saved) => ({
    x: () => tf.mul(saved.slopes, tf.reshape(dy, [rows, 1])),
  }));
}
