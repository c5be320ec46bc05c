/** A model as the app keeps it: the zip that the command line reads too. */
import { MAX_UNPACKED_BYTES } from '../../data/limits.ts';
import { UserError } from '../../errors.ts';
import type { PackedModel } from '../../store/records.ts';
import { unzipModel, zipModel } from '../../tasks/archive.ts';
import type { ModelFiles, ModelSummary } from '../../tasks/types.ts';

export function pack(summary: ModelSummary, files: ModelFiles): PackedModel {
  return {
    summary,
    archive: new Blob([zipModel(files)], { type: 'application/zip' }),
    contents: Object.entries(files).map(([file, bytes]) => ({ file, size: bytes.length })),
  };
}

export async function unpack(archive: Blob, name: string): Promise<ModelFiles> {
  // A zip is read whole, so its size is checked first.
  if (archive.size > MAX_UNPACKED_BYTES) {
    throw new UserError(`${name} is over the limit of 1 GB; choose a saved model.`);
  }
  return unzipModel(new Uint8Array(await archive.arrayBuffer()), name);
}
