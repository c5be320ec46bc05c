import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { kernels } from '../kernels.ts';
import { record } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';

/** [tokens, headSize]: the cosines of each position's angles, then their sines. */
export function rotaryTurns(positions: Int32Array, frequencies: ArrayLike<number>): Tensor2D {
  const half = frequencies.length;
  const turns = new Float32Array(positions.length * 2 * half);
  positions.forEach((position, token) => {
    for (let i = 0; i < half; i++) {
      // Rounded as in Transformers, which shows at far positions.
      const angle = Math.fround(position * Math.fround(frequencies[i]));
      turns[2 * half * token + i] = Math.cos(angle);
      turns[2 * half * token + half + i] = Math.sin(angle);
    }
  });
  return tf.tensor2d(turns, [positions.length, 2 * half]);
}

/** Gives rotary positions to the first `heads` heads of `x`: the queries and keys of a `qkv`. */
export function rotate(x: Tensor2D, turns: Tensor2D, heads: number): Tensor2D {
  return record(turned(x, turns, heads, 1), { x }, { turns }, (dy, saved) => ({
    x: () => turned(dy, saved.turns, heads, -1),
  }));
}

function turned(x: Tensor2D, turns: Tensor2D, heads: number, direction: 1 | -1): Tensor2D {
  const out = emptyMatrix(...x.shape);
  kernels().rotary(x, turns, heads, direction, out);
  return out;
}
