import { SafetensorsFile, type StoredTensors } from '../model/safetensors.ts';
import { damagedError, requiredFile } from './manifest.ts';
import type { ModelFiles } from './types.ts';

export interface SavedTensors {
  readonly all: StoredTensors;
  /** Refuses a tensor that is missing or misshapen, which would otherwise predict noise. */
  take(key: string, shape: readonly number[]): Float32Array;
}

export async function readSavedTensors(files: ModelFiles, name: string): Promise<SavedTensors> {
  const blob = new Blob([requiredFile(files, name)]);
  const all = await (await SafetensorsFile.open(blob, `The model's ${name}`)).readAll();
  return {
    all,
    take(key, shape) {
      if (!(key in all) || all[key].shape.join() !== shape.join()) throw damagedError(name);
      return all[key].values;
    },
  };
}
