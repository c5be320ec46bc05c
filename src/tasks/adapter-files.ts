/** An adapter as the files of a saved model, and back. */
import * as tf from '@tensorflow/tfjs';
import { isUserError } from '../errors.ts';
import { jsonBytes } from '../json.ts';
import type { Adapter } from '../model/adapter.ts';
import { readPeftConfig } from '../model/adapters/peft-config.ts';
import { matchPeft, type PeftAdapter } from '../model/adapters/peft.ts';
import type { Config } from '../model/config.ts';
import { writeSafetensors, type StoredTensors } from '../model/safetensors.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE, TUNED_FILE } from './archive.ts';
import { damagedError, readJsonFile } from './manifest.ts';
import { readSavedTensors } from './saved-tensors.ts';
import type { ModelFiles } from './types.ts';

/**
 * In PEFT's layout, but for fine-tuned weights, which it has none for. PEFT's sequence heads read the
 * pooler and ours do not, hence the task type.
 */
export async function saveAdapter(adapter: Adapter, baseName: string): Promise<ModelFiles> {
  const bytes = writeSafetensors(await storedValues(adapter));
  if (adapter.replacement) return { [TUNED_FILE]: bytes };
  const config = {
    ...adapter.peftConfig,
    task_type: 'FEATURE_EXTRACTION',
    base_model_name_or_path: baseName,
    inference_mode: true,
  };
  return { [ADAPTER_CONFIG_FILE]: jsonBytes(config), [ADAPTER_FILE]: bytes };
}

export async function readSavedAdapter(config: Config, files: ModelFiles): Promise<PeftAdapter> {
  const json = readJsonFile(files, ADAPTER_CONFIG_FILE);
  const { all } = await readSavedTensors(files, ADAPTER_FILE);
  const settings = orDamaged(ADAPTER_CONFIG_FILE, () => readPeftConfig(json));
  return orDamaged(ADAPTER_FILE, () => matchPeft(config, settings, all));
}

/** Bedside wrote these files, so advice about PEFT would not help. */
function orDamaged<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw isUserError(error) ? damagedError(file) : error;
  }
}

export async function storedValues(adapter: Adapter): Promise<StoredTensors> {
  const computed = tf.tidy(() => adapter.stored?.());
  const reads = Object.entries(computed ?? adapter.tensors).map(
    async ([key, tensor]) =>
      [key, { shape: tensor.shape, values: await tensor.data<'float32'>() }] as const,
  );
  return Object.fromEntries(await Promise.all(reads).finally(() => tf.dispose(computed)));
}
