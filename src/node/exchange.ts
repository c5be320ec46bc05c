/** The folders that Bedside exchanges with Python. */
import { rmSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rmdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../errors.ts';
import { PEFT_FILES } from '../tasks/exchange/peft-files.ts';
import type { ModelFiles } from '../tasks/types.ts';
import { checkWritable, explainingRefusal, partPath, statIfPresent, writeWhole } from './files.ts';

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
export async function checkExportPath(folder: string): Promise<void> {
  await checkWritable(folder);
  const stats = await statIfPresent(folder);
  if (!stats || (stats.isDirectory() && (await readdir(folder)).length === 0)) return;
  throw new UserError(`${folder} is in the way; choose a new or empty folder for --out.`);
}

/** The folder appears whole, or not at all. */
export async function saveExport(files: ModelFiles, folder: string): Promise<void> {
  await checkExportPath(folder);
  const target = resolve(folder);
  const part = partPath(target);
  const removePart = (): void => rmSync(part, { recursive: true, force: true });
  process.once('exit', removePart);
  try {
    await explainingRefusal('write', folder, async () => {
      await mkdir(part, { recursive: true });
      for (const [name, bytes] of Object.entries(files))
        await writeWhole([join(part, name), bytes]);
      // Windows cannot rename onto an empty folder.
      if (await statIfPresent(target)) await rmdir(target);
      await rename(part, target);
    });
  } finally {
    process.off('exit', removePart);
    removePart();
  }
}
