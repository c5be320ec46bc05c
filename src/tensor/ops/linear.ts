import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels, type Activation, type PackedWeight, type View } from '../kernels.ts';
import type { Precision } from '../options.ts';
import { isRecording, record, shared } from '../tape.ts';
import { emptyMatrix } from './allocate.ts';
import { masked } from './dropout.ts';
import { product, transposed, view } from './matmul.ts';

/** A weight that gets no gradient. Only its packed forms are kept, until `dispose`. */
export class FrozenWeight {
  readonly forward: PackedWeight;
  private transpose: PackedWeight | undefined;

  /** As `Kernels.pack`. */
  constructor(weight: Tensor2D, precision: Precision, sample?: Tensor2D) {
    this.forward = kernels().pack(weight, precision, sample);
    tf.keep(this.forward.data);
  }

  /** Packed at the first backward pass, so that inference never pays for it. */
  get backward(): PackedWeight {
    this.transpose ??= kernels().packTransposed(this.forward);
    tf.keep(this.transpose.data);
    return this.transpose;
  }

  dispose(): void {
    this.forward.data.dispose();
    this.transpose?.data.dispose();
  }
}

/** Adds `scale · dropout(x) · downᵀ · upᵀ` to the outputs from column `first` on. */
export interface LowRank {
  /** [rank, inputs] */
  readonly down: Tensor2D;
  /** [columns, rank] */
  readonly up: Tensor2D;
  readonly first: number;
  readonly scale: number;
  readonly dropout?: Dropout;
}

export interface LinearOptions {
  readonly bias?: Tensor1D;
  readonly activation?: Activation;
  readonly updates?: readonly LowRank[];
}

/** `activation(x · weightᵀ + bias + updates)`, for `x` [tokens, inputs]. */
export function linear(x: Tensor2D, weight: FrozenWeight, options: LinearOptions = {}): Tensor2D {
  const { bias, activation = 'none', updates = [] } = options;
  // Updates go in before the activation, and its gradient needs its input.
  const inOnePass = updates.length === 0 && !isRecording();
  const out = emptyMatrix(x.shape[0], weight.forward.outputs);
  kernels().linear(x, weight.forward, bias, inOnePass ? activation : 'none', out);
  if (inOnePass) return out;

  const inputs: Record<string, Tensor | undefined> = { x, bias };
  const kept: Record<string, Tensor2D> = {};
  updates.forEach((update, i) => {
    const { down, up, scale, dropout } = update;
    const input = dropout ? masked(x, dropout) : x;
    const narrow = product(view(input), transposed(view(down)));
    kernels().matmul(view(narrow), transposed(view(up)), columnsOf(out, update), {
      scale,
      accumulate: true,
    });
    Object.assign(inputs, { [`down${i}`]: down, [`up${i}`]: up });
    Object.assign(kept, { [`input${i}`]: input, [`narrow${i}`]: narrow });
  });

  const sum = record(out, inputs, kept, (dy, saved) => linearGradients(dy, weight, updates, saved));
  return activation === 'gelu' ? gelu(sum) : sum;
}

function linearGradients(
  dy: Tensor2D,
  weight: FrozenWeight,
  updates: readonly LowRank[],
  saved: Record<string, Tensor2D>,
): Record<string, () => Tensor> {
  const dNarrow = updates.map((update) =>
    shared(() => product(columnsOf(dy, update), view(update.up), update.scale)),
  );
  const gradients: Record<string, () => Tensor> = {
    bias: () => tf.sum(dy, 0),
    x: () => {
      const dx = emptyMatrix(dy.shape[0], weight.forward.inputs);
      kernels().linear(dy, weight.backward, undefined, 'none', dx);
      updates.forEach(({ down, dropout }, i) => {
        const options = { scale: 1, accumulate: true, dropout };
        kernels().matmul(view(dNarrow[i]()), view(down), view(dx), options);
      });
      return dx;
    },
  };
  updates.forEach((update, i) => {
    gradients[`down${i}`] = () => product(transposed(view(dNarrow[i]())), view(saved[`input${i}`]));
    gradients[`up${i}`] = () =>
      product(transposed(columnsOf(dy, update)), view(saved[`narrow${i}`]), update.scale);
  });
  return gradients;
}

function columnsOf(outputs: Tensor2D, { first, up }: LowRank): View {
  return view(outputs, first, up.shape[0]);
}

function gelu(x: Tensor2D): Tensor2D {
  const out = emptyMatrix(...x.shape);
  kernels().gelu(x, out);
  return record(out, { x }, { x }, (dy, saved) => ({
    x: () => {
      const dx = emptyMatrix(...dy.shape);
      kernels().geluGradient(dy, saved.x, dx);
      return dx;
    },
  }));
}
