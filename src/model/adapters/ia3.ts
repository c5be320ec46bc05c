import type { Adapter, Scale, TensorSource } from '../adapter.ts';
import type { Config } from '../config.ts';
import type { LinearModule } from '../modules.ts';
import { chooseTargets, lowestOf, PEFT_PREFIX, peftTargets } from './targets.ts';

export type ScaledModule = LinearModule & Pick<Scale, 'side'>;

/** The keys, the values and the feed-forward's activation, in the top `layers` blocks. */
export function ia3Targets(config: Config, layers?: number): ScaledModule[] {
  return chooseTargets(config, ['key', 'value', 'contract'], layers).map((module) => ({
    ...module,
    side: module.projections.includes('contract') ? 'inputs' : 'outputs',
  }));
}

/** IA³: a learned multiplier for each input or output of a module. All start at 1. */
export function ia3Adapter(targets: readonly ScaledModule[], source: TensorSource): Adapter {
  const scales = new Map<string, Scale>();
  for (const module of targets) {
    const { name, side } = module;
    const values = source(ia3Key(name), ia3Shape(module), () =>
      new Float32Array(module[side]).fill(1),
    );
    scales.set(name, { side, values });
  }
  return {
    tensors: Object.fromEntries([...scales].map(([name, { values }]) => [ia3Key(name), values])),
    lowestLayer: lowestOf(targets),
    peftConfig: {
      peft_type: 'IA3',
      ...peftTargets(targets),
      feedforward_modules: targets.filter(({ side }) => side === 'inputs').map(({ name }) => name),
    },
    scale: (module) => scales.get(module),
  };
}

export function ia3Shape({ side, inputs, outputs }: ScaledModule): [number, number] {
  return side === 'inputs' ? [1, inputs] : [outputs, 1];
}

export function ia3Key(module: string): string {
  return `${PEFT_PREFIX}${module}.ia3_l`;
}
