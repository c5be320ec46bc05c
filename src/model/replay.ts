/**
 * The gradient of a loss that spans more tokens than fit on the tape, such as a long history.
 * The pieces are encoded off the tape, the loss is differentiated with respect to
 * their encodings, and then each piece is encoded again, on the tape, to carry its share down.
 */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor, Tensor2D } from '@tensorflow/tfjs';
import { Random } from '../random.ts';
import { differentiate } from '../tensor/tape.ts';
import { keepPace } from '../tensor/webgpu/pace.ts';

export interface Replayable {
  /**
   * Each encodes one micro-batch as a few rows, all pieces' of one width. It is called twice, with
   * the same noise, and must give the same rows.
   */
  readonly pieces: readonly ((noise: Random) => Tensor2D)[];
  /** From every piece's rows, in order. It may read parameters too. */
  loss(encodings: Tensor2D): Scalar;
  /** Awaited between pieces. */
  readonly pause?: () => Promise<void>;
}

/**
 * Memory holds one piece at a time, and the encodings.
 * @param take Is handed the gradient in parts that add up to it, and the loss with the first part.
 * Their tensors last until it returns.
 */
export async function replay(
  work: Replayable,
  parameters: readonly Tensor[],
  noise: Random,
  take: (gradients: Tensor[], loss?: Scalar) => void,
): Promise<void> {
  const { pieces, pause } = work;
  const seeds = pieces.map(() => noise.bits());
  const encodePiece = (i: number): Tensor2D => pieces[i](new Random(seeds[i]));
  const rest = (): Promise<void> => keepPace().then(pause);
  const encodings: Tensor2D[] = [];
  let upstream: Tensor2D[] = [];
  try {
    for (const i of pieces.keys()) {
      encodings.push(tf.tidy(() => encodePiece(i)));
      await rest();
    }
    upstream = tf.tidy(() => {
      const all = tf.concat(encodings);
      const { value, gradients } = differentiate(() => work.loss(all), [all, ...parameters]);
      take(gradients.slice(1), value);
      const rows = encodings.map(({ shape }) => shape[0]);
      return tf.split(gradients[0] as Tensor2D, rows);
    });
    for (const i of pieces.keys()) {
      const share = (): Scalar => tf.sum(tf.mul(encodePiece(i), upstream[i]));
      tf.tidy(() => take(differentiate(share, parameters).gradients));
      await rest();
    }
  } finally {
    tf.dispose([encodings, upstream]);
  }
}
