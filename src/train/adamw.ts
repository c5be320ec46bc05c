import * as tf from '@tensorflow/tfjs';
import type { Tensor1D } from '@tensorflow/tfjs';
import { kernels } from '../tensor/kernels.ts';
import {
  Optimiser,
  sizeOf,
  type Moments,
  type OptimiserState,
  type Parameters,
} from './optimiser.ts';

const SETTINGS = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8, maxNorm: 1 };

/** AdamW with clipping. A step is one kernel. */
export class AdamW extends Optimiser {
  private readonly means: Tensor1D;
  private readonly squares: Tensor1D;

  constructor(groups: readonly Parameters[], from?: OptimiserState) {
    super(groups, from);
    // Copies, because steps change them in place.
    const moments = (saved?: Float32Array): Tensor1D =>
      tf.tensor1d(saved?.slice() ?? new Float32Array(this.values.size));
    try {
      [this.means, this.squares] = tf.tidy(() => [moments(from?.means), moments(from?.squares)]);
    } catch (error) {
      super.dispose();
      throw error;
    }
  }

  override dispose(): void {
    super.dispose();
    tf.dispose([this.means, this.squares]);
  }

  protected update(gradients: Tensor1D, parameters: readonly Parameters[], step: number): void {
    const { values, means, squares } = this;
    const groups = parameters.map(({ tensors, rate, decay }) => ({
      size: sizeOf(tensors),
      rate,
      decay,
    }));
    kernels().adamW(values, gradients, means, squares, { ...SETTINGS, groups, step });
    kernels().split(values, this.tensors);
  }

  protected async moments(): Promise<Moments> {
    const [means, squares] = await Promise.all(
      [this.means, this.squares].map((vector) => vector.data<'float32'>()),
    );
    return { means, squares };
  }
}
