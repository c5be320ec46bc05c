/** The map of a whole corpus. The open device finds the neighbours, which is nearly all of the work. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { matmul } from '../tensor/ops/matmul.ts';
import { highest, layOut, type Advance, type Near, type Vector } from './map.ts';

const LANDMARKS = 4000;
/** Notes compared with the landmarks in one product. */
const BLOCK = 512;

/** As `layOut`. An engine must be open. */
export function mapNotes(vectors: readonly Vector[], advance: Advance): Promise<Float32Array> {
  return layOut(vectors, advance, LANDMARKS, searchOnDevice);
}

export async function* searchOnDevice(
  queries: readonly Vector[],
  among: readonly Vector[],
  most: number,
): AsyncGenerator<Near[]> {
  const candidates = stacked(among);
  try {
    for (let first = 0; first < queries.length; first += BLOCK) {
      const block = queries.slice(first, first + BLOCK);
      const product = tf.tidy(() => matmul(stacked(block), candidates, false, true));
      const cosines = await product.data<'float32'>().finally(() => product.dispose());
      for (let at = 0; at < cosines.length; at += among.length) {
        yield highest(cosines.subarray(at, at + among.length), most);
      }
    }
  } finally {
    candidates.dispose();
  }
}

function stacked(vectors: readonly Vector[]): Tensor2D {
  const { length: width } = vectors[0];
  const values = new Float32Array(vectors.length * width);
  vectors.forEach((vector, i) => values.set(vector, i * width));
  return tf.tensor2d(values, [vectors.length, width]);
}
