import type { Tensor2D } from '@tensorflow/tfjs';
import type { Random } from '../random.ts';
import type { Adapter, LowRankPair, TensorSource } from './adapter.ts';
import type { Projection } from './architectures.ts';
import type { Config } from './config.ts';
import { linearModules } from './modules.ts';

export interface LoraOptions {
  readonly rank: number;
  readonly alpha: number;
  readonly dropout: number;
  readonly modules: readonly Projection[];
  /** How many blocks adapt, counted from the top. The default is all. */
  readonly layers?: number;
}

/** `W + (alpha / rank) · up · down`. `up` starts at zero, so training starts from the checkpoint. */
export function loraAdapter(
  config: Config,
  { rank, alpha, dropout, modules, layers = config.layers }: LoraOptions,
  random: Random,
  source: TensorSource,
): Adapter {
  const tensors: Record<string, Tensor2D> = {};
  const lowestLayer = Math.max(0, config.layers - layers);
  const pairs = new Map<string, LowRankPair>();
  for (const { name, layer, projections, outputs, inputs } of linearModules(config)) {
    if (layer >= lowestLayer && projections.some((each) => modules.includes(each))) {
      const [downKey, upKey] = ['A', 'B'].map(
        (side) => `base_model.model.${name}.lora_${side}.weight`,
      );
      // Uniform within 1/√inputs, as PEFT starts.
      const draw = (): number => (2 * random.uniform() - 1) / Math.sqrt(inputs);
      const down = source(downKey, [rank, inputs], () => new Float32Array(rank * inputs).map(draw));
      const up = source(upKey, [outputs, rank], () => new Float32Array(outputs * rank));
      Object.assign(tensors, { [downKey]: down, [upKey]: up });
      pairs.set(name, { down, up, scale: alpha / rank, dropoutRate: dropout });
    }
  }
  return {
    tensors,
    lowestLayer,
    peftConfig: {
      peft_type: 'LORA',
      r: rank,
      lora_alpha: alpha,
      lora_dropout: dropout,
      target_modules: [...pairs.keys()],
      bias: 'none',
    },
    lowRank: (module) => pairs.get(module),
  };
}
