/** The folders that Bedside exchanges with Python. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { PEFT_FILES } from '../tasks/exchange/peft-files.ts';
import type { ModelFiles } from '../tasks/types.ts';
import {
  checkNewFolder,
  explainingRefusal,
  removeParts,
  statIfPresent,
  writeWholeFolder,
} from './files.ts';

/** The files of an adapter's folder. */
export function readPeft(folder: string): Promise<ModelFiles> {
  return explainingRefusal('read', folder, async () => {
    const files: ModelFiles = {};
    for (const name of PEFT_FILES) {
      const path = join(folder, name);
      if (await statIfPresent(path)) files[name] = await readFile(path);
    }
    if (Object.keys(files).length > 0) return files;
    throw new UserError(`There is no adapter at ${folder}; name a folder that PEFT saved.`);
  });
}

/** Refuses a path that holds anything, since Transformers would load a mixture of old and new files. */
export async function saveExport(files: ModelFiles, folder: string): Promise<void> {
  await checkNewFolder(folder);
  await removeParts(folder);
  await explainingRefusal('write', folder, () => writeWholeFolder(folder, Object.entries(files)));
}
