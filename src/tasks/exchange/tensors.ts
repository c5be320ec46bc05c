import type { StoredTensors } from '../../model/safetensors.ts';
import type { TensorFile } from '../../model/tensor-file.ts';

export async function readAll(file: TensorFile): Promise<StoredTensors> {
  const entries = [];
  for (const key of file.keys()) entries.push([key, await file.read(key)] as const);
  return Object.fromEntries(entries);
}

/** A file with `tensors` added to it, or in the place of its own. */
export function overlaid(file: TensorFile, tensors: StoredTensors): TensorFile {
  const isOwn = (key: string): boolean => Object.hasOwn(tensors, key);
  return {
    name: file.name,
    keys: () => [...new Set([...file.keys(), ...Object.keys(tensors)])],
    has: (key) => isOwn(key) || file.has(key),
    read: (key) => (isOwn(key) ? Promise.resolve(tensors[key]) : file.read(key)),
  };
}
