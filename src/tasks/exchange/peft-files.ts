/** Reads the files of a folder that PEFT saved. */
import { UserError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { readPeftConfig, type PeftConfig } from '../../model/adapters/peft-config.ts';
import { SafetensorsFile, type StoredTensors } from '../../model/safetensors.ts';
import { readAll } from './tensors.ts';
import { ADAPTER_CONFIG_FILE, ADAPTER_FILE } from '../archive.ts';
import type { ModelFiles } from '../types.ts';

/** What PEFT wrote before it took up safetensors. */
const PICKLED_FILE = 'adapter_model.bin';

export const PEFT_FILES: readonly string[] = [ADAPTER_CONFIG_FILE, ADAPTER_FILE, PICKLED_FILE];

export function peftSettings(files: ModelFiles): PeftConfig {
  if (!(ADAPTER_CONFIG_FILE in files)) throw missingError(ADAPTER_CONFIG_FILE);
  return readPeftConfig(parseJson(new TextDecoder().decode(files[ADAPTER_CONFIG_FILE])));
}

export async function peftTensors(files: ModelFiles): Promise<StoredTensors> {
  const name = [ADAPTER_FILE, PICKLED_FILE].find((each) => each in files);
  if (!name) throw missingError(ADAPTER_FILE);
  const blob = new Blob([files[name] as Uint8Array<ArrayBuffer>]);
  const title = `The adapter's ${name}`;
  if (name === ADAPTER_FILE) return (await SafetensorsFile.open(blob, title)).readAll();
  const { openTorchFile } = await import('../../model/torch/torch-file.ts');
  return readAll(await openTorchFile(blob, title));
}

/** The name of the base model: the one given, or else the one that the adapter records. */
export function baseOf(settings: PeftConfig, given?: string): string {
  const name = given ?? settings.base_model_name_or_path;
  if (name) return name;
  throw new UserError('The adapter does not name its base model; give one with --model.');
}

function missingError(name: string): UserError {
  return new UserError(`The adapter has no ${name}; choose a folder that PEFT saved.`);
}
