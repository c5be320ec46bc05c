import type { Engine, Model } from '../../tasks/engine.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { adjustableOptions } from '../../tasks/options.ts';
import { deviceOptions } from '../../tensor/options.ts';
import { readModel } from '../saved-model.ts';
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

export async function withModel<T>(
  path: string,
  flags: Flags,
  use: (model: Model) => Promise<T>,
): Promise<T> {
  const files = await readModel(path);
  const { model: base } = pickFlags(movedModelOptions, flags);
  const changes = await givenOptions(readManifest(files).task, flags, adjustableOptions);
  return withEngine(flags, async (engine) => use(await engine.load(files, base, changes)));
}
