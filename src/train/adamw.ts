import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D } from '@tensorflow/tfjs';
import { kernels } from '../tensor/kernels.ts';
import { emptyVector } from '../tensor/ops/allocate.ts';

/** Tensors that train at one peak learning rate and weight decay. */
export interface Parameters {
  readonly tensors: readonly Tensor[];
  readonly rate: number;
  readonly decay: number;
}

export interface AdamWState {
  readonly steps: number;
  readonly values: Float32Array;
  readonly means: Float32Array;
  readonly squares: Float32Array;
}

const SETTINGS = { beta1: 0.9, beta2: 0.999, epsilon: 1e-8, maxNorm: 1 };

/** AdamW with clipping. It holds all parameters as one vector, so that a step is one kernel. */
export class AdamW {
  readonly tensors: readonly Tensor[];
  private readonly values: Tensor1D;
  private readonly means: Tensor1D;
  private readonly squares: Tensor1D;
  private gradients: Tensor1D | undefined;
  private steps: number;

  /** @param from Carries on from this state, whose values replace those of the tensors. */
  constructor(
    private readonly groups: readonly Parameters[],
    from?: AdamWState,
  ) {
    this.tensors = groups.flatMap(({ tensors }) => tensors);
    this.values = joined(this.tensors);
    // Copies, because steps change them in place.
    const moments = (saved?: Float32Array): Tensor1D =>
      tf.tensor1d(saved?.slice() ?? new Float32Array(this.values.size));
    this.means = moments(from?.means);
    this.squares = moments(from?.squares);
    this.steps = from?.steps ?? 0;
    if (from) this.restore(from.values);
  }

  /** Adds a micro-batch's gradients, in the order of `tensors`, to those of the next step. */
  accumulate(gradients: readonly Tensor[]): void {
    const earlier = this.gradients;
    const sum = tf.tidy(() =>
      earlier ? tf.add<Tensor1D>(earlier, joined(gradients)) : joined(gradients),
    );
    this.gradients = tf.keep(sum);
    earlier?.dispose();
  }

  /** Updates the tensors in place, at `share` of each group's peak rate. */
  step(share: number): void {
    const { values, gradients, means, squares } = this;
    if (!gradients) throw new Error('A step needs gradients.');
    const groups = this.groups.map(({ tensors, rate, decay }) => ({
      size: sizeOf(tensors),
      rate: rate * share,
      decay,
    }));
    kernels().adamW(values, gradients, means, squares, { ...SETTINGS, groups, step: ++this.steps });
    kernels().split(values, this.tensors);
    gradients.dispose();
    this.gradients = undefined;
  }

  snapshot(): Promise<Float32Array> {
    return this.values.data<'float32'>();
  }

  /** Puts a snapshot back into the tensors. */
  restore(snapshot: Float32Array): void {
    const values = tf.tensor1d(snapshot);
    kernels().split(values, [this.values]);
    kernels().split(values, this.tensors);
    values.dispose();
  }

  async state(): Promise<AdamWState> {
    const [values, means, squares] = await Promise.all(
      [this.values, this.means, this.squares].map((vector) => vector.data<'float32'>()),
    );
    return { steps: this.steps, values, means, squares };
  }

  dispose(): void {
    tf.dispose([this.values, this.means, this.squares, this.gradients]);
  }
}

function sizeOf(tensors: readonly Tensor[]): number {
  return tensors.reduce((sum, { size }) => sum + size, 0);
}

function joined(tensors: readonly Tensor[]): Tensor1D {
  const flat = emptyVector(sizeOf(tensors));
  kernels().join(tensors, flat);
  return flat;
}
