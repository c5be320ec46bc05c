import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Dropout } from '../dropout.ts';
import { kernels, type Activation, type PackedWeight, type View } from '../kernels.ts';
import type { Precision } from '../options.ts';
import { isRecording, record, shared } from '../tape.ts';
import { activate } from './activation.ts';
import { emptyMatrix } from './allocate.ts';
import { masked } from './dropout.ts';
import { oriented, product, transposed, view } from './matmul.ts';
import { sumRows } from './scale.ts';

/** A weight that gets no gradient. Only its packed forms are kept, until `dispose`. */
export class FrozenWeight {
  readonly forward: PackedWeight;
  private transpose: PackedWeight | undefined;

  /** As `Kernels.pack`. */
  constructor(weight: Tensor2D, precision: Precision, sample?: Tensor2D) {
    this.forward = lasting(() => kernels().pack(weight, precision, sample));
  }

  /** Packed at the first backward pass, so that inference never pays for it. */
  get backward(): PackedWeight {
    return (this.transpose ??= lasting(() => kernels().packTransposed(this.forward)));
  }

  dispose(): void {
    this.forward.data.dispose();
    this.transpose?.data.dispose();
  }
}

/** If memory runs out half way, nothing is left behind. */
function lasting(pack: () => PackedWeight): PackedWeight {
  let packed!: PackedWeight;
  tf.tidy(() => void tf.keep((packed = pack()).data));
  return packed;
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
  /** A trainable weight is [inputs, outputs], as GPT-2 stores it. */
  readonly inputsFirst?: boolean;
}

/**
 * `activation(x · weightᵀ + bias + updates)`, for `x` [tokens, inputs]. A weight that is a tensor,
 * [outputs, inputs], gets a gradient.
 */
export function linear(
  x: Tensor2D,
  weight: FrozenWeight | Tensor2D,
  options: LinearOptions = {},
): Tensor2D {
  const { bias, activation = 'none', updates = [], inputsFirst = false } = options;
  const frozen = weight instanceof FrozenWeight;
  // Updates go in before the activation, and its gradient needs its input.
  const inOnePass = frozen && updates.length === 0 && !isRecording();
  const out = frozen
    ? packedProduct(x, weight.forward, bias, inOnePass ? activation : 'none')
    : product(view(x), oriented(weight, !inputsFirst), { bias });
  if (inOnePass) return out;

  const kept: Record<string, Tensor2D> = frozen ? {} : { x, weight };
  const inputs: Record<string, Tensor | undefined> = { ...kept, x, bias };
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

  const sum = record(out, inputs, kept, (dy, saved) => {
    const dx = (): Tensor2D =>
      frozen
        ? packedProduct(dy, weight.backward, undefined, 'none')
        : product(view(dy), oriented(saved.weight, inputsFirst));
    return {
      ...lowRankGradients(dy, dx, updates, saved),
      bias: () => sumRows(dy),
      weight: () => {
        const [left, right] = inputsFirst ? [saved.x, dy] : [dy, saved.x];
        return product(transposed(view(left)), view(right));
      },
    };
  });
  return activate(sum, activation);
}

/** Off the tape. */
export function packedProduct(
  x: Tensor2D,
  weight: PackedWeight,
  bias: Tensor1D | undefined,
  activation: Activation,
): Tensor2D {
  const out = emptyMatrix(x.shape[0], weight.outputs);
  kernels().linear(x, weight, bias, activation, out);
  return out;
}

/** The updates' gradients, and that of `x`, to which they add. */
function lowRankGradients(
  dy: Tensor2D,
  throughWeight: () => Tensor2D,
  updates: readonly LowRank[],
  saved: Record<string, Tensor2D>,
): Record<string, () => Tensor> {
  const dNarrow = updates.map((update) =>
    shared(() => product(columnsOf(dy, update), view(update.up), { scale: update.scale })),
  );
  const gradients: Record<string, () => Tensor> = {
    x: () => {
      const dx = throughWeight();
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
      product(transposed(columnsOf(dy, update)), view(saved[`narrow${i}`]), {
        scale: update.scale,
      });
  });
  return gradients;
}

function columnsOf(outputs: Tensor2D, { first, up }: LowRank): View {
  return view(outputs, first, up.shape[0]);
}
