/** Puts a saved model on the device. */
import type { Adapter } from '../model/adapter.ts';
import { createAdapter, disposeAdapter } from './adapters.ts';
import type { Lease } from './checkpoints.ts';
import type { TaskName, Tasks } from './descriptions.ts';
import { checkAnswer } from './known-answer.ts';
import type { Manifest } from './manifest.ts';
import { methodOf } from './options.ts';
import { loadTask } from './registry.ts';
import type { Predictor } from './task.ts';
import type { ModelFiles } from './types.ts';

export interface SavedModel<Name extends TaskName> {
  readonly manifest: Manifest<Name>;
  readonly options: Tasks[Name]['options'];
  readonly files: ModelFiles;
  /** Loads its base models. */
  lease(): Promise<Lease[]>;
}

export interface Restored<Name extends TaskName> {
  readonly predictor: Predictor<Tasks[Name]>;
  /** Throws unless it gives the answer that it gave when saved. */
  check(): Promise<void>;
  release(): void;
}

/** A model that fails its check is released. */
export async function restore<Name extends TaskName>(
  saved: SavedModel<Name>,
): Promise<Restored<Name>> {
  const { manifest, options, files } = saved;
  const { task, bases } = manifest;
  const leases = await saved.lease();
  const checkpoints = leases.map((lease) => lease.checkpoint);
  const checkpoint = checkpoints.at(0);
  let adapter: Adapter | undefined;
  let predictor: Predictor<Tasks[Name]> | undefined;
  const release = (): void => {
    predictor?.dispose?.();
    disposeAdapter(adapter);
    for (const lease of leases) lease.release();
  };
  try {
    const code = await loadTask(task);
    adapter =
      checkpoint &&
      methodOf(task, options).adapter &&
      (await createAdapter(checkpoint, options, files));
    const encoder = checkpoint && { checkpoint, adapter };
    predictor = await code.restore(files, manifest, options, encoder, checkpoints.slice(1));
    const quantised =
      [...checkpoints, ...bases].some(({ precision }) => precision === 'int8') ||
      checkpoints.some(({ originals }, i) => !originals.file.rounded !== !bases[i].rounded);
    const check = checkAnswer.bind(undefined, predictor, manifest.check, quantised);
    await check();
    return { predictor, check, release };
  } catch (error) {
    release();
    throw error;
  }
}
