/** A trained model on disk: a folder, or one zip. Files that are not the model's are never touched. */
import { mkdir, readFile, rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { isUserError, UserError } from '../errors.ts';
import { MANIFEST_FILE, MODEL_FILES, unzipModel, zipModel } from '../tasks/archive.ts';
import type { ModelFiles } from '../tasks/types.ts';
import {
  checkWritable,
  explainingRefusal,
  removeParts,
  statIfPresent,
  writeWhole,
  writeWholeFolder,
} from './files.ts';
import { refuseOtherKind } from './wrong-folder.ts';

/**
 * Several files cannot be replaced at once. So a model first appears whole in this folder, inside its
 * own, and its files then move up. Wherever that is cut short, the old model or the new one is read.
 */
const ARRIVING = 'bedside-arriving';

export interface SaveOptions {
  /** Allows a trained model at the same path to be replaced. */
  readonly overwrite?: boolean;
}

export function readModel(path: string): Promise<ModelFiles> {
  return explainingRefusal('read', path, async () => {
    if ((await statIfPresent(path))?.isFile()) return unzipModel(await readFile(path), path);
    const places = await findModelFiles(path);
    if (!places.has(MANIFEST_FILE)) {
      await refuseOtherKind(path);
      throw new UserError(
        `There is no trained model at ${path}; name the folder or zip that "bedside train" wrote.`,
      );
    }
    const files: ModelFiles = {};
    for (const [name, place] of places) files[name] = await readFile(place);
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
    const made = await mkdir(isZip(path) ? dirname(path) : path, { recursive: true });
    const target = isZip(path) ? path : join(path, ARRIVING);
    await removeParts(target);
    if (isZip(path)) return writeWhole([target, zipModel(files)]);
    // An earlier save may have been cut short.
    await finishArrival(path);
    const own = Object.entries(files).filter(([name]) => MODEL_FILES.includes(name));
    await writeWholeFolder(target, own, true).catch(async (error: unknown) => {
      // A model that is moved here later would otherwise land inside the empty folder.
      if (made) await rmdir(path).catch(() => {});
      throw error;
    });
    await finishArrival(path);
  });
}

/** The manifest moves first, and only once the files that the new model lacks have gone. */
async function finishArrival(folder: string): Promise<void> {
  const arriving = join(folder, ARRIVING);
  const names = await modelFilesIn(arriving);
  if (names.includes(MANIFEST_FILE)) {
    for (const name of MODEL_FILES) {
      if (!names.includes(name)) await rm(join(folder, name), { force: true });
    }
  }
  for (const name of new Set([...names.filter((each) => each === MANIFEST_FILE), ...names])) {
    await rename(join(arriving, name), join(folder, name));
  }
  await rm(arriving, { recursive: true, force: true });
}

/** Where each file of the folder's model is, by its name. */
async function findModelFiles(folder: string): Promise<Map<string, string>> {
  const arriving = await modelFilesIn(join(folder, ARRIVING));
  const arrived = arriving.includes(MANIFEST_FILE) ? [] : await modelFilesIn(folder);
  return new Map([
    ...arrived.map((name) => [name, join(folder, name)] as const),
    ...arriving.map((name) => [name, join(folder, ARRIVING, name)] as const),
  ]);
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
    const names = [...(await findModelFiles(path)).keys()];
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
