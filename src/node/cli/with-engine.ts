import { UserError } from '../../errors.ts';
import type { Engine, Model } from '../../tasks/engine.ts';
import { readManifest } from '../../tasks/manifest.ts';
import { adjustableOptions, type TaskName } from '../../tasks/options.ts';
import type { ModelFiles } from '../../tasks/types.ts';
import { deviceOptions } from '../../tensor/options.ts';
import { readModel } from '../saved-model.ts';
import { taskOfCheckpoint } from './as-it-is.ts';
import { pickFlags, type Flags } from './flags.ts';
import { movedModelOptions } from './options.ts';
import { givenOptions } from './task-flags.ts';
import { say, showDownload } from './terminal.ts';

/** What a model was loaded from: its files, and the options given in place of the saved ones. */
export interface ModelSource {
  readonly files: ModelFiles;
  readonly changes: Flags;
}

export async function withEngine<T>(flags: Flags, use: (engine: Engine) => Promise<T>): Promise<T> {
  // TensorFlow.js is slow to load, so mistakes in the arguments are reported before it.
  const { openEngine } = await import('../engine.ts');
  const engine = await openEngine({
    ...pickFlags(deviceOptions, flags),
    onDownload: showDownload,
    onRecovery: ({ message }) => say(message),
  });
  try {
    return await use(engine);
  } finally {
    engine.close();
  }
}

export interface FoundModel {
  readonly task: TaskName;
  /** Where its base model is now, if that has moved. */
  readonly base?: string;
  filesOn(engine: Engine): Promise<ModelFiles>;
}

/** @param path That of a trained model, or the name of a checkpoint that runs as it is. */
export async function findModel(path: string, flags: Flags): Promise<FoundModel> {
  const { model: base } = pickFlags(movedModelOptions, flags);
  const task = await taskOfCheckpoint(path);
  if (!task) {
    const files = await readModel(path);
    return { task: readManifest(files).task, base, filesOn: async () => files };
  }
  if (base !== undefined) throw new UserError(`${path} is its own base model; leave --model out.`);
  return {
    task,
    filesOn: async (engine) => (await engine.train(task, [], { model: path, shots: 0 })).files,
  };
}

export async function withModel<T>(
  path: string,
  flags: Flags,
  use: (model: Model, source: ModelSource) => Promise<T>,
): Promise<T> {
  const { task, base, filesOn } = await findModel(path, flags);
  const changes = await givenOptions(task, flags, adjustableOptions);
  return withEngine(flags, async (engine) => {
    const files = await filesOn(engine);
    return use(await engine.load(files, base, changes), { files, changes });
  });
}
