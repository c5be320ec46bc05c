/** Runs a checkpoint's parts as an adapter changes them. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor, Tensor1D, Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import type { Dropout } from '../tensor/dropout.ts';
import type { Activation } from '../tensor/kernels.ts';
import { addNorm } from '../tensor/ops/add-norm.ts';
import { linear, type LowRank } from '../tensor/ops/linear.ts';
import type { Adapter } from './adapter.ts';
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
    return addNorm(x, residual, { ...norm, gain, bias }, mask);
  }

  dense(x: Tensor2D, dense: Dense, activation: Activation = 'none'): Tensor2D {
    const bias = this.stacked<Tensor1D>(dense, 'bias') ?? dense.bias;
    return linear(x, dense.weight(x), { bias, activation, updates: this.updates(dense) });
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
