import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D } from '@tensorflow/tfjs';
import { finite } from '../tensor/faults.ts';
import { kernels } from '../tensor/kernels.ts';
import { emptyVector } from '../tensor/ops/allocate.ts';

/** Tensors that train at one peak learning rate and weight decay. */
export interface Parameters {
  readonly tensors: readonly Tensor[];
  readonly rate: number;
  readonly decay: number;
}

/** Running averages of the gradients and of their squares, laid out as the optimiser likes. */
export interface Moments {
  readonly means: Float32Array;
  readonly squares: Float32Array;
}

export interface OptimiserState extends Moments {
  readonly steps: number;
  readonly values: Float32Array;
}

/** Holds all parameters as one vector, and their gradients as another. A subclass gives the update. */
export abstract class Optimiser {
  readonly tensors: readonly Tensor[];
  protected readonly values: Tensor1D;
  private gradients: Tensor1D | undefined;
  private steps: number;

  /** @param from Carries on from this state, whose values replace those of the tensors. */
  constructor(
    private readonly groups: readonly Parameters[],
    from?: OptimiserState,
  ) {
    this.tensors = groups.flatMap(({ tensors }) => tensors);
    this.values = joined(this.tensors);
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
  async step(share: number): Promise<void> {
    const { gradients } = this;
    if (!gradients) throw new Error('A step needs gradients.');
    const groups = this.groups.map((group) => ({ ...group, rate: group.rate * share }));
    await this.update(gradients, groups, ++this.steps);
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

  async state(): Promise<OptimiserState> {
    const [values, { means, squares }] = await Promise.all([this.snapshot(), this.moments()]);
    // Adafactor's squares never pass through a device.
    return { steps: this.steps, values, means, squares: finite(squares) };
  }

  dispose(): void {
    tf.dispose([this.values, this.gradients]);
  }

  /** Changes both `values` and the tensors. `step` counts from 1. */
  protected abstract update(
    gradients: Tensor1D,
    groups: readonly Parameters[],
    step: number,
  ): void | Promise<void>;

  /** Copies, which later steps leave alone. */
  protected abstract moments(): Moments | Promise<Moments>;
}

export function sizeOf(tensors: readonly Tensor[]): number {
  return tensors.reduce((sum, { size }) => sum + size, 0);
}

function joined(tensors: readonly Tensor[]): Tensor1D {
  const flat = emptyVector(sizeOf(tensors));
  kernels().join(tensors, flat);
  return flat;
}
