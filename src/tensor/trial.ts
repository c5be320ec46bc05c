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
const ROUNDS = 3;

export interface Trial {
  /** A gradient that every large kernel has had a hand in. */
  readonly answer: Float32Array;
  /** The quickest round: the first also compiles the kernels. */
  readonly seconds: number;
}

interface Shape {
  readonly width: number;
  readonly heads: number;
  readonly lengths: readonly number[];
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
  const { gradient, dispose } = prepare({ width: WIDTH, heads: 12, lengths: LENGTHS }, precision);
  try {
    let best: Trial = { answer: new Float32Array(), seconds: Infinity };
    const end = performance.now() + 1000 * leastSeconds;
    for (let round = 0; round < leastRounds || performance.now() < end; round++) {
      const start = performance.now();
      const answer = await gradient();
      best = { answer, seconds: Math.min(best.seconds, (performance.now() - start) / 1000) };
    }
    return best;
  } finally {
    dispose();
  }
}

/** One round in f32, at any size. The answer is in proportion to `factor`. */
export async function trialAnswer(shape: Shape, factor = 1): Promise<Float32Array> {
  const { gradient, dispose } = prepare(shape, 'f32', factor);
  return gradient().finally(dispose);
}

function prepare(
  { width, heads, lengths }: Shape,
  precision: Precision,
  factor = 1,
): { gradient(): Promise<Float32Array>; dispose(): void } {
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
  const weights = [frozen(3 * width, width), frozen(4 * width, width), frozen(width, 4 * width)];
  const tokens = lengths.reduce((a, b) => a + b);
  const x = matrix(tokens, width, 2);
  const target = matrix(lengths.length, width, factor * width ** -0.5);
  const [down, up] = [matrix(8, width), matrix(3 * width, 8)];
  const [gain, bias] = [tf.ones<tf.Rank.R1>([width]), tf.zeros<tf.Rank.R1>([width])];
  const norm = { gain, bias, epsilon: 1e-12 };

  const loss = (): Scalar => {
    const sequences = packSequences(lengths);
    const qkv = linear(x, weights[0], { updates: [{ down, up, first: 0, scale: 1 }] });
    const attended = addNorm(attention(qkv, sequences, { heads, precision }), x, norm);
    const states = linear(linear(attended, weights[1], { activation: 'gelu' }), weights[2]);
    return tf.sum(tf.mul(pool(states, sequences), target));
  };
  return {
    async gradient() {
      const found = tf.tidy(() => differentiate(loss, [down]).gradients[0]);
      return found.data<'float32'>().finally(() => found.dispose());
    },
    dispose() {
      for (const item of [...weights, x, target, down, up, gain, bias]) item.dispose();
    },
  };
}

type Answered = Pick<Trial, 'answer'>;

/** Whether two f32 trials differ by no more than rounding. */
export function agrees({ answer }: Answered, { answer: truth }: Answered): boolean {
  const error = answer.map((value, i) => value - truth[i]);
  return Math.hypot(...error) <= 1e-3 * Math.hypot(...truth);
}
