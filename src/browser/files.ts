/** Notes and models, from a file that the user picked or from an address. */
import { unpack } from '../app/worker/packing.ts';
import type { ReadOptions } from '../data/document.ts';
import { readWhole, type WholeData } from '../data/read-whole.ts';
import type { Needs } from '../data/read.ts';
import { UserError } from '../errors.ts';
import type { ModelFiles } from '../tasks/types.ts';

export type Place = File | URL | string;

async function fileAt(place: Place): Promise<{ name: string; blob: Blob }> {
  if (place instanceof File) return { name: place.name, blob: place };
  const response = await fetch(place).catch(() => undefined);
  if (!response?.ok)
    throw new UserError(`${String(place)} could not be fetched; check its address.`);
  return { name: new URL(place, document.baseURI).pathname, blob: await response.blob() };
}

/** Reads a file of notes whole, in any format that Bedside knows. */
export async function readDocuments(
  place: Place,
  options?: ReadOptions,
  needs?: Needs,
): Promise<WholeData> {
  const { openData } = await import('../data/read.ts');
  const asked = { whereToChoose: 'in the options of readDocuments', ...needs };
  return readWhole(await openData(await fileAt(place), options, asked));
}

/** Reads the zip of a trained model. */
export async function readModel(place: Place): Promise<ModelFiles> {
  const { name, blob } = await fileAt(place);
  return unpack(blob, name);
}
