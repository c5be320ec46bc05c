/** The pieces of a Transformers checkpoint that is made from another. */
import type { Originals } from '../../model/originals.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import { CONFIG_FILE, FILES_BESIDE_WEIGHTS, type CheckpointSource } from '../../model/source.ts';
import type { ModelFiles } from '../types.ts';
import { overlaid, readAll } from './tensors.ts';

/** The tokenizer's files, and config.json with these changes. An undefined setting is left out. */
export async function filesBesideWeights(
  source: CheckpointSource,
  changes: Record<string, unknown>,
): Promise<ModelFiles> {
  const files: ModelFiles = {};
  for (const name of FILES_BESIDE_WEIGHTS) {
    const file = await source.open(name);
    if (file) files[name] = new Uint8Array(await file.arrayBuffer());
  }
  const original = new TextDecoder().decode(files[CONFIG_FILE]);
  // The weights are written as floats, whatever they were.
  const floats = { torch_dtype: undefined, dtype: 'float32' };
  const json = { ...(JSON.parse(original) as object), ...floats, ...changes };
  return { ...files, [CONFIG_FILE]: configBytes(json, original) };
}

/** JavaScript writes 2.0 as 2, and Transformers refuses an integer where it expects a float. */
function configBytes(json: object, original: string): Uint8Array {
  const floats = new Set(Array.from(original.matchAll(/"\w+"(?=\s*:\s*-?\d+\.0+\b)/g), String));
  const text = JSON.stringify(json, undefined, 2).replace(
    /("\w+"): -?\d+(?=,?\n)/g,
    (entry, key: string) => (floats.has(key) ? `${entry}.0` : entry),
  );
  return new TextEncoder().encode(`${text}\n`);
}

/** The same tensors, under the keys that the checkpoint's file has for them. */
export function byKeys(originals: Originals, tensors: StoredTensors): StoredTensors {
  return Object.fromEntries(
    Object.entries(tensors).map(([name, tensor]) => [originals.keyOf(name), tensor]),
  );
}

/** All of a checkpoint's tensors, with `changed` in the place of some. */
export function withChanges(originals: Originals, changed: StoredTensors): Promise<StoredTensors> {
  return readAll(overlaid(originals.file, byKeys(originals, changed)));
}

/** Under a head, Transformers expects the body's names to have its prefix. A pooler is in the body. */
export function withHead(
  tensors: StoredTensors,
  head: StoredTensors,
  prefix: string,
): StoredTensors {
  const isBare = !Object.keys(tensors).some((key) => key.startsWith(prefix));
  return Object.fromEntries([
    ...Object.entries(tensors).map(
      ([key, tensor]) => [isBare ? prefix + key : key, tensor] as const,
    ),
    ...Object.entries(head).map(
      ([key, tensor]) => [key.startsWith('pooler.') ? prefix + key : key, tensor] as const,
    ),
  ]);
}
