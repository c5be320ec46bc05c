/** Opens a file or a folder on disk for the readers, which take its bytes as they need them. */
import { access, constants, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { ReadOptions } from '../data/document.ts';
import { isClutter } from '../data/formats/zip.ts';
import {
  openData,
  type DataFile,
  type DataSet,
  type DataSource,
  type Needs,
} from '../data/read.ts';
import { readWhole, type WholeData } from '../data/read-whole.ts';
import { UserError } from '../errors.ts';
import type { CaseloadNeeds, CaseloadOptions, ReadCaseload } from '../referrals/open.ts';
import { readCaseload } from '../referrals/open.ts';
import { diskBytes } from './disk-bytes.ts';
import { explainingRefusal, statIfPresent } from './files.ts';

/** Links to files are followed. Links to folders are not, since they may loop. */
async function* filesUnder(folder: string, prefix = ''): AsyncGenerator<DataFile> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (isClutter(entry.name)) continue;
    const path = join(folder, entry.name);
    const name = prefix + entry.name;
    if (entry.isDirectory()) yield* filesUnder(path, `${name}/`);
    else {
      const stats = await statIfPresent(path);
      if (!stats?.isFile()) {
        throw new UserError(
          `${path} is a pipe, a broken link or a link to a folder; move it away.`,
        );
      }
      yield { name, blob: diskBytes(path, stats) };
    }
  }
}

export function dataSource(path: string): Promise<DataSource> {
  return explainingRefusal('read', path, async () => {
    const stats = await statIfPresent(path);
    if (!stats) throw new UserError(`There is no file ${path}; check its name and folder.`);
    await access(path, constants.R_OK);
    if (stats.isFile()) return { name: path, blob: diskBytes(path, stats) };
    if (!stats.isDirectory()) {
      throw new UserError(`${path} is a pipe or a device; name a file or a folder of notes.`);
    }
    const files: DataFile[] = [];
    for await (const file of filesUnder(path)) files.push(file);
    return { name: path.replace(/(?<=.)[/\\]+$/, ''), files };
  });
}

/** A file, or all those in a folder, for an option that takes files. */
export async function filesAt(path: string): Promise<DataFile[]> {
  const source = await dataSource(path);
  return 'files' in source ? source.files : [source];
}

/** Opens a file or a folder of notes. Its documents are read from disk as they are asked for. */
export async function openDataFile(
  path: string,
  options?: ReadOptions,
  needs?: Needs,
): Promise<DataSet> {
  return openData(await dataSource(path), options, needs);
}

/** Reads a file or a folder of notes whole. */
export async function readDocuments(
  path: string,
  options?: ReadOptions,
  needs?: Needs,
): Promise<WholeData> {
  const asked = { whereToChoose: 'in the options of readDocuments', ...needs };
  return readWhole(await openDataFile(path, options, asked));
}

/** Reads notes and referrals, and gives each referral its patient's notes up to that time. */
export async function readCaseloadFiles(
  notes: string,
  referrals: string,
  options?: CaseloadOptions,
  needs?: CaseloadNeeds,
): Promise<ReadCaseload> {
  return readCaseload(await dataSource(notes), await dataSource(referrals), options, needs);
}
