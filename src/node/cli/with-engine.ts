import { UserError } from '../../errors.ts';
import type { Engine, Model } from '../../tasks/engine.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { adjustableOptions } from '../../tasks/options.ts';
import { deviceOptions } from '../../tensor/options.ts';
import { readModel } from '../saved-model.ts';
import { taskOfCheckpoint } from './as-it-is.ts';
import { pickFlags, type Flags } from './flags.ts';
import { movedModelOptions } from './options.ts';
import { givenOptions } from './task-flags.ts';
import { showDownload } from './terminal.ts';

export async function withEngine<T>(flags: Flags, use: (engine: Engine) => Promise<T>): Promise<T> {
  // TensorFlow.js is slow to load, so mistakes in the arguments are reported before it.
  const { openEngine } = await import('../engine.ts');
  const engine = await openEngine({ ...pickFlags(deviceOptions, flags), onDownload: showDownload });
  try {
    return await use(engine);
  } finally {
    engine.close();
  }
}

/** @param path That of a trained model, or the name of a checkpoint that runs as it is. */
export async function withModel<T>(
  path: string,
  flags: Flags,
  use: (model: Model) => Promise<T>,
): Promise<T> {
  const { model: base } = pickFlags(movedModelOptions, flags);
  const untrained = await taskOfCheckpoint(path);
  if (!untrained) {
    const files = await readModel(path);
    const changes = await givenOptions(readManifest(files).task, flags, adjustableOptions);
    return withEngine(flags, async (engine) => use(await engine.load(files, base, changes)));
  }
  if (base !== undefined) throw new UserError(`${path} is its own base model; leave --model out.`);
  const changes = await givenOptions(untrained, flags, adjustableOptions);
  return withEngine(flags, async (engine) => {
    const { files } = await engine.train(untrained, [], { model: path, shots: 0 });
    return use(await engine.load(files, undefined, changes));
  });
}
