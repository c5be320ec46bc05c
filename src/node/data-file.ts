import { openAsBlob } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import type { Columns } from '../data/document.ts';
import { openData, type DataFile, type DataSet, type Needs } from '../data/read.ts';
import { UserError } from '../errors.ts';
import { explainingRefusal, statIfPresent } from './files.ts';

function dataFile(path: string): Promise<DataFile> {
  return explainingRefusal('read', path, async () => {
    const stats = await statIfPresent(path);
    if (!stats) throw new UserError(`There is no file ${path}; check its name and folder.`);
    if (!stats.isFile()) {
      throw new UserError(`${path} is a folder or a pipe; name a file that holds the notes.`);
    }
    // openAsBlob does not say why it fails.
    await access(path, constants.R_OK);
    return { name: path, blob: await openAsBlob(path) };
  });
}

/** Opens a file of notes. Its documents are read from disk as they are asked for. */
export async function openDataFile(
  path: string,
  columns?: Columns,
  needs?: Needs,
): Promise<DataSet> {
  return openData(await dataFile(path), columns, needs);
}
