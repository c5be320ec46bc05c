/** Starts a run from an adapter that PEFT or Bedside saved, rather than from a new one. */
import { UserError } from '../../errors.ts';
import type { Adapter } from '../../model/adapter.ts';
import { PEFT_KINDS } from '../../model/adapters/peft-config.ts';
import { matchPeft } from '../../model/adapters/peft.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { Random } from '../../random.ts';
import type { TrainingOptions } from '../../train/options.ts';
import { attachPeft, optionsOf } from '../adapters.ts';
import { methodNamed } from '../options.ts';
import type { ModelFiles } from '../types.ts';
import { peftSettings, peftTensors } from './peft-files.ts';

export interface Start {
  readonly adapter: Adapter | undefined;
  /** The run's, with those that the adapter fixes. */
  readonly options: TrainingOptions;
  readonly warnings: readonly string[];
}

export async function startFrom(
  files: ModelFiles,
  checkpoint: Checkpoint | undefined,
  options: TrainingOptions,
): Promise<Start> {
  const settings = peftSettings(files);
  const { method, dropout, seed } = options;
  const kind = PEFT_KINDS[settings.peft_type];
  if (!checkpoint || methodNamed(method).adapter !== kind) {
    throw new UserError(`The ${method} method cannot start from this adapter; choose ${kind}.`);
  }
  const matched = matchPeft(checkpoint.config, settings, await peftTensors(files));
  const blueprint = { ...matched.blueprint, dropout };
  const hasHead = Object.keys(matched.head).length > 0;
  return {
    adapter: await attachPeft(checkpoint, { ...matched, blueprint }, new Random(seed)),
    options: { ...options, ...optionsOf(blueprint, checkpoint.config), method },
    warnings: [
      `Training began from a saved adapter${hasHead ? ', without its head' : ''}. If that had seen the test notes, the scores are too high.`,
    ],
  };
}
