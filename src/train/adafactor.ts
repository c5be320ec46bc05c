import type { Tensor, Tensor1D } from '@tensorflow/tfjs';
import { Optimiser, type Moments, type OptimiserState, type Parameters } from './optimiser.ts';

const EPSILON = 1e-30;
const DECAY_EXPONENT = -0.8;

/**
 * Adafactor as Transformers' Trainer sets it up: the schedule gives the rate, there is no momentum,
 * and each tensor's update is clipped to a root mean square of 1. For a matrix it keeps only the mean
 * squared gradient of each row and each column. The update runs on the host.
 */
export class Adafactor extends Optimiser {
  private readonly squares: Float32Array;

  constructor(groups: readonly Parameters[], from?: OptimiserState) {
    super(groups, from);
    const size = this.tensors.reduce((sum, tensor) => sum + squaresOf(tensor), 0);
    this.squares = from?.squares.slice() ?? new Float32Array(size);
  }

  protected async update(
    gradients: Tensor1D,
    groups: readonly Parameters[],
    step: number,
  ): Promise<void> {
    const [values, updates] = await Promise.all([this.snapshot(), gradients.data<'float32'>()]);
    const fresh = step ** DECAY_EXPONENT;
    let [start, kept] = [0, 0];
    for (const { tensors, rate, decay } of groups) {
      for (const tensor of tensors) {
        const update = updates.subarray(start, start + tensor.size);
        const squares = this.squares.subarray(kept, (kept += squaresOf(tensor)));
        if (tensor.rank === 2) scaleMatrix(update, tensor.shape[0], squares, fresh);
        else scaleVector(update, squares, fresh);
        descend(values.subarray(start, (start += tensor.size)), update, rate, decay);
      }
    }
    this.restore(values);
  }

  protected moments(): Moments {
    return { means: new Float32Array(), squares: this.squares.slice() };
  }
}

function squaresOf({ rank, shape, size }: Tensor): number {
  return rank === 2 ? shape[0] + size / shape[0] : size;
}

/** Moves `squares` a `fresh` share of the way to the gradient's, and divides it by their roots. */
function scaleVector(gradient: Float32Array, squares: Float32Array, fresh: number): void {
  for (let i = 0; i < gradient.length; i++) {
    squares[i] += fresh * (gradient[i] * gradient[i] + EPSILON - squares[i]);
    gradient[i] /= Math.sqrt(squares[i]);
  }
}

/** As `scaleVector`, where `squares` holds a mean for each row and then for each column. */
function scaleMatrix(
  gradient: Float32Array,
  rows: number,
  squares: Float32Array,
  fresh: number,
): void {
  const columns = gradient.length / rows;
  const sums = new Float64Array(rows + columns);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      const square = gradient[i] * gradient[i];
      sums[row] += square;
      sums[rows + column] += square;
    }
  }
  sums.forEach((sum, i) => {
    squares[i] += fresh * (sum / (i < rows ? columns : rows) + EPSILON - squares[i]);
  });
  const mean = squares.subarray(0, rows).reduce((sum, square) => sum + square, 0) / rows;
  const factors = Float64Array.from(squares, (square, i) =>
    Math.sqrt((i < rows ? mean : 1) / square),
  );
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      gradient[i] *= factors[row] * factors[rows + column];
    }
  }
}

function descend(values: Float32Array, update: Float32Array, rate: number, decay: number): void {
  let total = 0;
  for (let i = 0; i < update.length; i++) total += update[i] * update[i];
  const size = rate / Math.max(1, Math.sqrt(total / update.length));
  for (let i = 0; i < values.length; i++) values[i] -= rate * decay * values[i] + size * update[i];
}
