/** The files of a saved model, and the same files as one zip. Safe to import without TensorFlow.js. */
import { zipSync, type Zippable } from 'fflate';
import { listEntries, unpackedBytes, unzipEntries, type Entries } from '../data/formats/unzip.ts';
import { MAX_UNPACKED_BYTES } from '../data/limits.ts';
import { UserError } from '../errors.ts';
import { descriptionOf, TASK_NAMES } from './descriptions.ts';
import type { ModelFiles } from './types.ts';

export const MANIFEST_FILE = 'bedside.json';
export const ADAPTER_CONFIG_FILE = 'adapter_config.json';
export const ADAPTER_FILE = 'adapter_model.safetensors';
export const TUNED_FILE = 'tuned.safetensors';
export const HEAD_FILE = 'head.safetensors';
export const TERMS_FILE = 'baseline_terms.json';
export const CARD_FILE = 'README.md';

/** Every file that a saved model may hold. */
export const MODEL_FILES: readonly string[] = [
  MANIFEST_FILE,
  ADAPTER_CONFIG_FILE,
  ADAPTER_FILE,
  TUNED_FILE,
  HEAD_FILE,
  TERMS_FILE,
  CARD_FILE,
  ...new Set(TASK_NAMES.flatMap((task) => descriptionOf(task).files ?? [])),
];

/** A file of this size is nearly all weights, which take seconds to deflate and hardly shrink. */
const STORED_FROM = 2 ** 23;

export function zipModel(files: ModelFiles): Uint8Array<ArrayBuffer> {
  const entries: Zippable = {};
  for (const [name, bytes] of Object.entries(files)) {
    entries[name] = bytes.length < STORED_FROM ? bytes : [bytes, { level: 0 }];
  }
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

/** The model's files may sit inside a folder, as they do when a file manager zips one. */
export function unzipModel(bytes: Uint8Array, name: string): ModelFiles {
  const entries = unzipModelFiles(bytes, name);
  const manifests = Object.keys(entries).filter((path) => baseName(path) === MANIFEST_FILE);
  if (manifests.length !== 1) {
    const found = manifests.length === 0 ? 'no trained model' : 'several trained models';
    throw new UserError(`${name} holds ${found}; choose a zip of one model that Bedside saved.`);
  }
  const folder = manifests[0].slice(0, -MANIFEST_FILE.length);
  const present = MODEL_FILES.filter((file) => folder + file in entries);
  return Object.fromEntries(present.map((file) => [file, entries[folder + file]]));
}

function unzipModelFiles(bytes: Uint8Array, name: string): Entries {
  const isWanted = (path: string): boolean => MODEL_FILES.includes(baseName(path));
  try {
    const wanted = listEntries(bytes).filter((entry) => isWanted(entry.name));
    if (unpackedBytes(wanted) <= MAX_UNPACKED_BYTES) return unzipEntries(bytes, isWanted);
  } catch {
    throw new UserError(
      `${name} is not a saved model, or is damaged or cut off; choose the zip that Bedside saved, or copy it again.`,
    );
  }
  throw new UserError(`${name} unpacks to over the limit of 1 GB; choose a saved model.`);
}

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}
