import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../../random.ts';
import type { Adapter, LowRankPair, TensorSource } from '../adapter.ts';
import type { Projection } from '../architectures.ts';
import type { Config } from '../config.ts';
import type { LinearModule } from '../modules.ts';
import { chooseTargets, lowestOf, PEFT_PREFIX, peftTargets } from './targets.ts';

export interface LoraSettings {
  readonly rank: number;
  readonly alpha: number;
  readonly dropout: number;
}

export interface LoraOptions extends LoraSettings {
  readonly modules: readonly Projection[];
  /** How many blocks adapt, counted from the top. The default is all. */
  readonly layers?: number;
}

/** `W + (alpha / rank) · up · down`. `up` starts at zero, so training starts from the checkpoint. */
export function loraAdapter(
  config: Config,
  options: LoraOptions,
  random: Random,
  source: TensorSource,
): Adapter {
  return loraOn(chooseTargets(config, options.modules, options.layers), options, random, source);
}

export function loraOn(
  targets: readonly LinearModule[],
  { rank, alpha, dropout }: LoraSettings,
  random: Random,
  source: TensorSource,
): Adapter {
  const tensors: Record<string, Tensor2D> = {};
  const pairs = new Map<string, LowRankPair>();
  for (const { name, outputs, inputs } of targets) {
    const [downKey, upKey] = loraKeys(name);
    const down = source(downKey, [rank, inputs], () => randomWeight(rank, inputs, random));
    const up = source(upKey, [outputs, rank], () => new Float32Array(outputs * rank));
    Object.assign(tensors, { [downKey]: down, [upKey]: up });
    pairs.set(name, { down, up, scale: alpha / rank, dropoutRate: dropout });
  }
  return {
    tensors,
    lowestLayer: lowestOf(targets),
    peftConfig: {
      peft_type: 'LORA',
      r: rank,
      lora_alpha: alpha,
      lora_dropout: dropout,
      ...peftTargets(targets),
      bias: 'none',
    },
    lowRank: (module) => pairs.get(module),
  };
}

/** Those of `down` and `up`. */
export function loraKeys(module: string): string[] {
  return ['A', 'B'].map((side) => `${PEFT_PREFIX}${module}.lora_${side}.weight`);
}

/** Uniform within 1/√inputs, as PyTorch starts a linear layer. */
export function randomWeight(outputs: number, inputs: number, random: Random): Float32Array {
  return new Float32Array(outputs * inputs).map(
    () => (2 * random.uniform() - 1) / Math.sqrt(inputs),
  );
}
