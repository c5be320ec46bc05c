/** The adapters that PEFT has a layout for, described apart from their values. */
import { Random } from '../../random.ts';
import type { Adapter, TensorSource } from '../adapter.ts';
import type { Checkpoint } from '../checkpoint.ts';
import type { LinearModule } from '../modules.ts';
import { ia3Adapter, type ScaledModule } from './ia3.ts';
import { loraOn, type LoraSettings } from './lora.ts';
import { pTuningAdapter } from './p-tuning.ts';
import { prefixAdapter } from './prefix.ts';
import { promptAdapter } from './prompt.ts';

export type Blueprint =
  | ({ readonly kind: 'lora'; readonly targets: readonly LinearModule[] } & LoraSettings)
  | { readonly kind: 'ia3'; readonly targets: readonly ScaledModule[] }
  | { readonly kind: 'prompt' | 'p-tuning' | 'prefix'; readonly promptLength: number };

/** @param random Given for an adapter that will train. */
export async function buildAdapter(
  checkpoint: Checkpoint,
  blueprint: Blueprint,
  source: TensorSource,
  random?: Random,
): Promise<Adapter> {
  switch (blueprint.kind) {
    case 'lora':
      return loraOn(blueprint.targets, blueprint, random ?? new Random(0), source);
    case 'ia3':
      return ia3Adapter(blueprint.targets, source);
    case 'prompt':
      return promptAdapter(checkpoint, blueprint.promptLength, source);
    case 'p-tuning':
      return pTuningAdapter(checkpoint, blueprint.promptLength, source, random);
    case 'prefix':
      return prefixAdapter(checkpoint, blueprint.promptLength, source);
  }
}
