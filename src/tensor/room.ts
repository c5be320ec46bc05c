import * as tf from '@tensorflow/tfjs';
import type { CpuBackend } from './cpu/backend.ts';
import type { Precision } from './options.ts';
import type { GpuBackend } from './webgpu/backend.ts';
import { bufferLimit } from './webgpu/pool.ts';

/** What limits a model's size. The CPU has one heap; WebGPU tells only of its largest buffer. */
export type Room =
  | { readonly kind: 'cpu'; readonly bytesPerWeight: number }
  | { readonly kind: 'webgpu'; readonly bufferBytes: number };

/** Wide enough that a packed weight's scales add next to nothing. */
const SIDE = 4096;

/** That of the open device. */
export function deviceRoom(precision: Precision): Room {
  if (tf.getBackend() === 'webgpu') {
    return { kind: 'webgpu', bufferBytes: bufferLimit((tf.backend() as GpuBackend).device) };
  }
  // Without relaxed SIMD, an int8 weight is kept in 16 bits.
  const { wasm } = (tf.backend() as CpuBackend).pool;
  const words = wasm.packedWords(SIDE, SIDE, Number(precision === 'int8'));
  return { kind: 'cpu', bytesPerWeight: Math.round((4 * words) / SIDE ** 2) };
}
