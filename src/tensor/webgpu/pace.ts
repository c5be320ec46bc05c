import * as tf from '@tensorflow/tfjs';
import type { GpuBackend } from './backend.ts';

/**
 * Call after each step of a loop that reads nothing back. A GPU only queues its work, so the loop
 * would otherwise run far ahead of it: progress would be wrong, and a stop would take long.
 */
export async function keepPace(): Promise<void> {
  if (tf.getBackend() === 'webgpu') await (tf.backend() as GpuBackend).keepPace();
}
