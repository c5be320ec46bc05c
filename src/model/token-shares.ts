/** How much each token of a text adds to a linear reading of the text's embedding. */
import * as tf from '@tensorflow/tfjs';
import { matmul } from '../tensor/ops/matmul.ts';
import { batches } from './batches.ts';
import { cutWindows } from './embeddings.ts';
import { encode, sequenceLength, type Encoder } from './encoder.ts';
import { textStart } from './sequence.ts';

export interface ShareOptions {
  /** As the embedding was made with. */
  readonly window: number;
  /** Awaited after each batch, with the share of the text that it covered. */
  readonly onBatch: (share: number) => Promise<void>;
}

/**
 * For each direction, every token's share of the embedding's dot product with it. The embedding is
 * the sum of the tokens' states over that sum's length, so the shares are exact, and add up to the
 * whole but for the special tokens.
 */
export async function tokenShares(
  encoder: Encoder,
  ids: Int32Array,
  embedding: Float32Array,
  directions: readonly Float32Array[],
  { window: size, onBatch }: ShareOptions,
): Promise<Float32Array[]> {
  // Along the embedding itself, the states add up to the length of their sum.
  const rows = [...directions, embedding].map((row) => [...row]);
  const shares = directions.map(() => new Float32Array(ids.length));
  const before = textStart(encoder);
  const lengthOf = (window: Int32Array): number => sequenceLength(encoder, window);
  let [token, length] = [0, 0];
  for (const batch of batches(cutWindows(encoder, ids, size), lengthOf)) {
    const product = tf.tidy(() => matmul(tf.tensor2d(rows), encode(encoder, batch), false, true));
    const [, tokens] = product.shape;
    const values = await product.data<'float32'>().finally(() => product.dispose());
    length += values.subarray(-tokens).reduce((sum, value) => sum + value, 0);
    const first = token;
    let start = before;
    for (const window of batch) {
      for (const [i, own] of shares.entries()) {
        own.set(values.subarray(i * tokens + start, i * tokens + start + window.length), token);
      }
      token += window.length;
      start += lengthOf(window);
    }
    await onBatch((token - first) / (ids.length || 1));
  }
  return shares.map((own) => own.map((share) => share / length));
}
