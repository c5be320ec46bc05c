/** A short piece of training on fixed numbers, which tells whether a device is right, and how fast. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { Random } from '../random.ts';
import { addNorm } from './ops/add-norm.ts';
import { attention } from './ops/attention.ts';
import { FrozenWeight, linear } from './ops/linear.ts';
import { pool } from './ops/pool.ts';
import { packSequences } from './ops/sequences.ts';
import type { Precision } from './options.ts';
import { differentiate } from './tape.ts';

export const WIDTH = 384;
export const LENGTHS = [256, 200, 131, 256, 181];
const TOKENS = LENGTHS.reduce((a, b) => a + b);
const ROUNDS = 3;

export interface Trial {
  /** A gradient that every large kernel has had a hand in. */
  readonly answer: Float32Array;
  /** The quickest round: the first also compiles the kernels. */
  readonly seconds: number;
}

/**
 * @param leastSeconds Goes on for this long, which gives a steadier time.
 * @param leastRounds One is enough for the answer.
 */
export async function runTrial(
  precision: Precision,
  leastSeconds = 0,
  leastRounds = ROUNDS,
): Promise<Trial> {
  const random = new Random(1);
  const matrix = (rows: number, columns: number, size = columns ** -0.5): Tensor2D => {
    const values = new Float32Array(rows * columns).map(() => (2 * random.uniform() - 1) * size);
    return tf.tensor2d(values, [rows, columns]);
  };
  const frozen = (outputs: number, inputs: number): FrozenWeight => {
    const weight = matrix(outputs, inputs);
    const packed = new FrozenWeight(weight, precision);
    weight.dispose();
    return packed;
  };
  const weights = [frozen(3 * WIDTH, WIDTH), frozen(4 * WIDTH, WIDTH), frozen(WIDTH, 4 * WIDTH)];
  const [x, target] = [matrix(TOKENS, WIDTH, 2), matrix(LENGTHS.length, WIDTH)];
  const [down, up] = [matrix(8, WIDTH), matrix(3 * WIDTH, 8)];
  const [gain, bias] = [tf.ones<tf.Rank.R1>([WIDTH]), tf.zeros<tf.Rank.R1>([WIDTH])];
  const norm = { gain, bias, epsilon: 1e-12 };

  const loss = (): Scalar => {
    const sequences = packSequences(LENGTHS);
    const qkv = linear(x, weights[0], { updates: [{ down, up, first: 0, scale: 1 }] });
    const attended = addNorm(attention(qkv, sequences, { heads: 12, precision }), x, norm);
    const states = linear(linear(attended, weights[1], { activation: 'gelu' }), weights[2]);
    return tf.sum(tf.mul(pool(states, sequences), target));
  };

  try {
    let best: Trial = { answer: new Float32Array(), seconds: Infinity };
    const end = performance.now() + 1000 * leastSeconds;
    for (let round = 0; round < leastRounds || performance.now() < end; round++) {
      const start = performance.now();
      const gradient = tf.tidy(() => differentiate(loss, [down]).gradients[0]);
      const answer = await gradient.data<'float32'>().finally(() => gradient.dispose());
      best = { answer, seconds: Math.min(best.seconds, (performance.now() - start) / 1000) };
    }
    return best;
  } finally {
    for (const item of [...weights, x, target, down, up, gain, bias]) item.dispose();
  }
}

/** Whether two f32 trials differ by no more than rounding. */
export function agrees({ answer }: Trial, { answer: truth }: Trial): boolean {
  const error = answer.map((value, i) => value - truth[i]);
  return Math.hypot(...error) <= 1e-3 * Math.hypot(...truth);
}
