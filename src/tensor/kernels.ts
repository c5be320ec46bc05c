/**
 * The contract between the fused ops and a back end. The ops in `ops/` allocate tensors, compose
 * these kernels and record gradients; a back end only fills the tensors that it is given.
 *
 * All tensors are row-major float32 unless said otherwise. A kernel overwrites every element of its
 * outputs, which arrive uninitialised. No size needs to be a multiple of anything.
 */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from './dropout.ts';
import type { Precision } from './options.ts';

/** `gelu` is the exact form, with the error function. The kernels know each by its index here. */
export const ACTIVATIONS = ['none', 'gelu', 'geluTanh', 'relu', 'silu', 'tanh'] as const;
export type Activation = (typeof ACTIVATIONS)[number];

/** A frozen [outputs, inputs] weight, in whichever layout its back end multiplies fastest. */
export interface PackedWeight {
  readonly data: Tensor;
  readonly inputs: number;
  readonly outputs: number;
  readonly precision: Precision;
}

/** A matrix inside a tensor: element (r, c) is at `offset + r * rowStride + c * columnStride`. */
export interface View {
  readonly tensor: Tensor2D;
  readonly rows: number;
  readonly columns: number;
  readonly offset: number;
  readonly rowStride: number;
  /** One of the two strides is always 1. */
  readonly columnStride: number;
}

export interface ProductOptions {
  readonly scale: number;
  /** Added to every row, after the scale. Not for use with `dropout`. */
  readonly bias?: Tensor1D;
  /** Add to `out` instead of replacing it. */
  readonly accumulate?: boolean;
  /** Applied to the product, by its own rows and columns, before it is added or stored. */
  readonly dropout?: Dropout;
}

/** Sequences laid end to end along the token axis, with no padding. None is empty. */
export interface Sequences {
  /** int32 [count + 1]: where each sequence starts, then the number of tokens. */
  readonly starts: Tensor1D;
  readonly count: number;
  readonly lengths: readonly number[];
}

/** Consecutive rows of a matrix. */
export interface Run {
  readonly start: number;
  readonly length: number;
}

export interface Move {
  readonly from: number;
  readonly to: number;
  readonly length: number;
}

/** One sequence's rows. Its queries stand at the positions of its last keys. */
export interface Span {
  readonly queries: Run;
  readonly keys: Run;
}

/** The inputs of scaled dot-product attention. Both views are row-major, and ordered by head. */
export interface Attention {
  /** [tokens, heads * headSize] */
  readonly queries: View;
  /** [rows, 2 * keyHeads * headSize]: keys, then values. */
  readonly keysValues: View;
  readonly spans: readonly Span[];
  readonly heads: number;
  /** Each serves `heads / keyHeads` consecutive heads. */
  readonly keyHeads: number;
  /** How many keys before and after its own position a query sees. May be infinite. */
  readonly before: number;
  readonly after: number;
  /** How many of a sequence's first keys are seen however far back they are. */
  readonly anchors: number;
  /** [heads, 2 * reach + 1], added to the scores: column `reach + key - query`, or the nearest. */
  readonly bias?: Tensor2D;
  /** On the probabilities. The row is `token * heads + head`; the column, the key's position. */
  readonly dropout?: Dropout;
  /** Under `int8` a back end may multiply in 8-bit or 16-bit integers. */
  readonly precision: Precision;
}

/** What a layer normalisation keeps for its gradient. */
export interface NormState {
  /** [tokens, width], before the gain and bias. */
  readonly normalised: Tensor2D;
  /** [tokens]: what each row was multiplied by. */
  readonly scales: Tensor1D;
}

export interface Norm {
  readonly gain: Tensor1D;
  readonly bias?: Tensor1D;
  readonly epsilon: number;
  /** RMS normalisation, which leaves the mean in. */
  readonly rms?: boolean;
}

/** A run of consecutive parameters that share their settings. There are at most 8 in a step. */
export interface ParameterGroup {
  readonly size: number;
  readonly rate: number;
  readonly decay: number;
}

/** One step of `torch.optim.AdamW`, after `clip_grad_norm_`. */
export interface AdamWStep {
  readonly groups: readonly ParameterGroup[];
  /** Counts from 1. */
  readonly step: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
  /** Gradients are scaled by `min(1, maxNorm / (norm + 1e-6))`, with the norm over all of them. */
  readonly maxNorm: number;
}

export interface Kernels {
  /** An uninitialised tensor, tracked by the current `tf.tidy`. */
  empty<R extends tf.Rank>(shape: tf.ShapeMap[R]): Tensor<R>;

  /** Lays the tensors' values end to end in `flat`. */
  join(parts: readonly Tensor[], flat: Tensor1D): void;
  /** The reverse of `join`: overwrites each part in place. */
  split(flat: Tensor1D, parts: readonly Tensor[]): void;

  /** `out[t] = table[ids[t]] + base[t]`. `ids` is int32; a negative one selects a row of zeros. */
  embed(table: Tensor2D, ids: Tensor1D, base: Tensor2D | undefined, out: Tensor2D): void;
  embedGradient(dy: Tensor2D, ids: Tensor1D, dTable: Tensor2D): void;

  /**
   * `data` is a new tensor, so `weight` [outputs, inputs] may be disposed afterwards.
   * @param sample [rows, inputs]: typical inputs, which let `int8` round with less error
   */
  pack(weight: Tensor2D, precision: Precision, sample?: Tensor2D): PackedWeight;
  /** The packed transpose, again with a `data` tensor of its own. */
  packTransposed(weight: PackedWeight): PackedWeight;
  /** `out = activation(x · weightᵀ + bias)`. */
  linear(
    x: Tensor2D,
    weight: PackedWeight,
    bias: Tensor1D | undefined,
    activation: Activation,
    out: Tensor2D,
  ): void;

  /** If `x` is twice as wide as `out`, its second half multiplies the activation of its first. */
  activate(x: Tensor2D, activation: Activation, out: Tensor2D): void;
  activateGradient(dy: Tensor2D, x: Tensor2D, activation: Activation, dx: Tensor2D): void;
  /** `out = dropout(x) + base`. */
  dropout(x: Tensor2D, dropout: Dropout, base: Tensor2D | undefined, out: Tensor2D): void;

  /** `out[t] = x[t] ∘ gain + shift`. */
  scaleColumns(x: Tensor2D, gain: Tensor1D, shift: Tensor1D | undefined, out: Tensor2D): void;
  /** `out = Σₜ x[t] ∘ factors[t]`. */
  sumRows(x: Tensor2D, factors: Tensor2D | undefined, out: Tensor1D): void;

  /** `out = scale · a · b`. `out.columnStride` is 1; elements outside the view are left alone. */
  matmul(a: View, b: View, out: View, options: ProductOptions): void;

  /** Copies `length` rows for each move, between row-major views. Other rows are left alone. */
  copyRows(source: View, target: View, moves: readonly Move[]): void;

  /**
   * Turns each pair of columns, half a head apart, in the first `heads` heads, and copies the rest.
   * @param turns [tokens, headSize]: the cosines of each token's angles, then the sines
   * @param direction -1 turns back
   */
  rotary(x: Tensor2D, turns: Tensor2D, heads: number, direction: 1 | -1, out: Tensor2D): void;

  /**
   * Like its gradient, it writes only the rows that are in a span.
   * @param out [tokens, heads * headSize]
   * @param logSums [tokens, heads]: each softmax's log-sum-exp, in a base of the back end's choice
   */
  attention(inputs: Attention, out: Tensor2D, logSums: Tensor2D): void;
  /** The last two are laid out like the tensors of the two views, and may be one tensor. */
  attentionGradient(
    dy: Tensor2D,
    inputs: Attention,
    out: Tensor2D,
    logSums: Tensor2D,
    dQueries: Tensor2D,
    dKeysValues: Tensor2D,
  ): void;

  /** `out = layerNorm(dropout(x) + residual)`. */
  addNorm(
    x: Tensor2D,
    residual: Tensor2D | undefined,
    norm: Norm,
    dropout: Dropout | undefined,
    out: Tensor2D,
    state: NormState | undefined,
  ): void;
  /** `dSum` is the gradient of the sum; `dropped.dx` is the same with the mask applied. */
  addNormGradient(
    dy: Tensor2D,
    state: NormState,
    norm: Norm,
    dSum: Tensor2D,
    dropped: { dropout: Dropout; dx: Tensor2D } | undefined,
  ): void;

  /** `out` [count, width] is the mean of each sequence's rows. */
  pool(x: Tensor2D, sequences: Sequences, out: Tensor2D): void;
  poolGradient(dy: Tensor2D, sequences: Sequences, dx: Tensor2D): void;

  /** `losses[r] = logSumExp(logits[r]) - logits[r][labels[r]]`. `labels` is int32. */
  crossEntropy(logits: Tensor2D, labels: Tensor1D, losses: Tensor1D): void;
  crossEntropyGradient(
    dy: Tensor1D,
    logits: Tensor2D,
    labels: Tensor1D,
    losses: Tensor1D,
    dLogits: Tensor2D,
  ): void;

  /** Updates `values` and both moments in place. All four are flat and of one size. */
  adamW(
    values: Tensor1D,
    gradients: Tensor1D,
    means: Tensor1D,
    squares: Tensor1D,
    step: AdamWStep,
  ): void;
}

/** A TensorFlow.js back end that also has the fused kernels. */
export interface FusedBackend extends tf.KernelBackend {
  readonly kernels: Kernels;
}

/** The kernels of the open device. */
export function kernels(): Kernels {
  return (tf.backend() as FusedBackend).kernels;
}
