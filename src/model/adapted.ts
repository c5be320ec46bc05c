/** Runs a checkpoint's parts as an adapter changes them. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import { UserError } from '../errors.ts';
import type { Random } from '../random.ts';
import type { Dropout } from '../tensor/dropout.ts';
import type { Activation } from '../tensor/kernels.ts';
import { activate } from '../tensor/ops/activation.ts';
import { addNorm } from '../tensor/ops/add-norm.ts';
import { addResidual, dropout } from '../tensor/ops/dropout.ts';
import { FrozenWeight, linear, type LowRank } from '../tensor/ops/linear.ts';
import { scaleColumns } from '../tensor/ops/scale.ts';
import type { Adapter, Scale } from './adapter.ts';
import type { Dense } from './dense.ts';
import type { NamedNorm } from './weights.ts';

export class Adapted {
  /**
   * @param noise Turns dropout on, and seeds it
   * @param within What comes before the names of the parts
   */
  constructor(
    private readonly adapter: Adapter | undefined,
    private readonly noise: Random | undefined,
    private readonly within = '',
  ) {}

  mask(rate = 0): Dropout | undefined {
    return this.noise && rate > 0 ? { rate, seed: this.noise.bits() } : undefined;
  }

  table(name: string, own: Tensor2D): Tensor2D {
    return this.replacement<Tensor2D>(`${name}.weight`) ?? own;
  }

  /** `norm(dropout(x) + residual)`. */
  norm(x: Tensor2D, norm: NamedNorm, residual?: Tensor2D, mask?: Dropout): Tensor2D {
    const gain = this.replacement<Tensor1D>(`${norm.name}.weight`) ?? norm.gain;
    const bias = this.replacement<Tensor1D>(`${norm.name}.bias`) ?? norm.bias;
    if (norm.form === 'affine') {
      return scaleColumns(residual ? addResidual(x, residual, mask) : dropout(x, mask), gain, bias);
    }
    const { epsilon, form } = norm;
    return addNorm(x, residual, { gain, bias, epsilon, rms: form === 'rms' }, mask);
  }

  dense(x: Tensor2D, dense: Dense, activation: Activation = 'none'): Tensor2D {
    const scales = this.scales(dense);
    const input = scales.inputs ? scaleColumns(x, scales.inputs) : x;
    const y = linear(input, this.replacedWeight(dense) ?? dense.weight(input), {
      bias: this.stacked<Tensor1D>(dense, 'bias') ?? dense.bias,
      activation: scales.outputs ? 'none' : activation,
      updates: this.updates(dense),
      inputsFirst: dense.part.transposed,
    });
    return scales.outputs ? activate(scaleColumns(y, scales.outputs), activation) : y;
  }

  private scales({ part: { modules } }: Dense): Partial<Record<Scale['side'], Tensor1D>> {
    const scales = modules.map(({ name }) => this.adapter?.scale?.(this.within + name));
    if (scales.every((scale) => !scale)) return {};
    const shared = scales.findIndex((scale) => scale?.side === 'inputs');
    if (shared >= 0 && modules.length > 1) {
      throw new UserError(
        `Bedside cannot scale the inputs of "${modules[shared].name}", which other modules share; scale its outputs instead.`,
      );
    }
    const values = tf.concat1d(
      scales.map((scale, i) =>
        scale
          ? tf.reshape<tf.Rank.R1>(scale.values, [-1])
          : tf.ones<tf.Rank.R1>([modules[i].outputs]),
      ),
    );
    return shared >= 0 ? { inputs: values } : { outputs: values };
  }

  private replacedWeight(dense: Dense): FrozenWeight | Tensor2D | undefined {
    const { modules, transposed } = dense.part;
    // Only a weight that is [outputs, inputs] can be packed.
    const packed = transposed ? undefined : this.adapter?.packed;
    const key = this.within + modules[0].name;
    if (packed?.has(key)) return packed.get(key);
    const weight = this.stacked<Tensor2D>(dense, 'weight');
    return weight && packed ? packed.set(key, new FrozenWeight(weight, 'f32')).get(key) : weight;
  }

  private updates({ part }: Dense): LowRank[] {
    const updates: LowRank[] = [];
    let first = 0;
    for (const { name, outputs } of part.modules) {
      const pair = this.adapter?.lowRank?.(this.within + name);
      if (pair) updates.push({ ...pair, first, dropout: this.mask(pair.dropoutRate) });
      first += outputs;
    }
    return updates;
  }

  /** The replacements of a product's weights or biases, as one tensor. */
  private stacked<T extends Tensor>({ part }: Dense, tensor: 'weight' | 'bias'): T | undefined {
    const names = part.modules.map(({ name }) => `${name}.${tensor}`);
    const found = names.flatMap((name) => this.replacement<T>(name) ?? []);
    if (found.length === 0) return undefined;
    if (found.length < names.length) throw new Error(`Replace all or none of ${names.join(', ')}.`);
    return found.length === 1 ? found[0] : tf.concat(found);
  }

  private replacement<T extends Tensor>(name: string): T | undefined {
    return this.adapter?.replacement?.(this.within + name) as T | undefined;
  }
}
