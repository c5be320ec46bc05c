/** A trained model on disk: a folder, or one zip. Files that are not the model's are never touched. */
import { mkdir, readFile, rm } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { isUserError, UserError } from '../errors.ts';
import { MANIFEST_FILE, MODEL_FILES, unzipModel, zipModel } from '../tasks/archive.ts';
import type { ModelFiles } from '../tasks/types.ts';
import { checkWritable, explainingRefusal, statIfPresent, writeWhole } from './files.ts';
import { refuseOtherKind } from './wrong-folder.ts';

export interface SaveOptions {
  /** Allows a trained model at the same path to be replaced. */
  readonly overwrite?: boolean;
}

export function readModel(path: string): Promise<ModelFiles> {
  return explainingRefusal('read', path, async () => {
    if ((await statIfPresent(path))?.isFile()) return unzipModel(await readFile(path), path);
    const names = await modelFilesIn(path);
    if (!names.includes(MANIFEST_FILE)) {
      await refuseOtherKind(path);
      throw new UserError(
        `There is no trained model at ${path}; name the folder or zip that "bedside train" wrote.`,
      );
    }
    const files: ModelFiles = {};
    for (const name of names) files[name] = await readFile(join(path, name));
    return files;
  });
}

/** What a model goes by: the name of its folder, or of its zip without the ending. */
export function modelName(path: string): string {
  return basename(resolve(path)).replace(/(?<=.)\.zip$/i, '');
}

/** Writes a zip if `path` ends in .zip, and otherwise a folder. */
export async function saveModel(
  files: ModelFiles,
  path: string,
  options?: SaveOptions,
): Promise<void> {
  await checkModelPath(path, options);
  await explainingRefusal('write', path, async () => {
    await mkdir(isZip(path) ? dirname(path) : path, { recursive: true });
    if (isZip(path)) return writeWhole([path, zipModel(files)]);
    // The manifest goes last, so that a new folder is not a model until it is complete.
    const names = [...MODEL_FILES.filter((name) => name !== MANIFEST_FILE), MANIFEST_FILE];
    await writeWhole(
      ...names
        .filter((name) => name in files)
        .map((name): [string, Uint8Array] => [join(path, name), files[name]]),
    );
    for (const name of names) {
      if (!(name in files)) await rm(join(path, name), { force: true });
    }
  });
}

/** Raises now what `saveModel` would raise after an hour of training. */
export async function checkModelPath(path: string, { overwrite }: SaveOptions = {}): Promise<void> {
  await checkWritable(path);
  const stats = await statIfPresent(path);
  if (!stats) return;
  if (stats.isDirectory() === isZip(path)) throw inTheWayError(path);
  if (isZip(path)) {
    await readModel(path).catch((error: unknown) => {
      throw isUserError(error) ? inTheWayError(path) : error;
    });
  } else {
    const names = await modelFilesIn(path);
    if (names.length === 0) return;
    if (!names.includes(MANIFEST_FILE)) throw inTheWayError(join(path, names[0]));
  }
  if (!overwrite) {
    throw new UserError(
      `${path} already holds a trained model; choose another --out, or add --overwrite to replace it.`,
    );
  }
}

function inTheWayError(path: string): UserError {
  return new UserError(
    `${path} exists and does not belong to a trained model; choose another --out.`,
  );
}

function isZip(path: string): boolean {
  return extname(path).toLowerCase() === '.zip';
}

async function modelFilesIn(folder: string): Promise<string[]> {
  const found = await Promise.all(MODEL_FILES.map((name) => statIfPresent(join(folder, name))));
  return MODEL_FILES.filter((_, i) => found[i]);
}
