/** Finds a checkpoint by the name that the user gave: a folder if there is one, or else the Hub. */
import { openAsBlob } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../errors.ts';
import { isHubName } from '../model/hub-name.ts';
import { WEIGHTS_FILE, type CheckpointSource } from '../model/source.ts';
import { hashFile, statIfPresent } from './files.ts';
import { cacheCheckpoint, type CacheOptions } from './hub/cache.ts';
import { noWeightsError, PICKLE_FILE } from './no-weights.ts';

/** A folder's full path, so that a saved model finds it from anywhere; any other name as it is. */
export async function lastingName(name: string): Promise<string> {
  return (await isFolder(name)) ? resolve(name) : name;
}

export async function openCheckpoint(
  name: string,
  options: CacheOptions = {},
): Promise<CheckpointSource> {
  if (await isFolder(name)) return folderSource(resolve(name), resolve(name));
  if (!isHubName(name)) {
    throw new UserError(
      `There is no folder ${name}; give --model a folder that holds a checkpoint, or a Hub name.`,
    );
  }
  const { folder, hash } = await cacheCheckpoint(name, options);
  return folderSource(name, folder, hash);
}

async function isFolder(path: string): Promise<boolean> {
  return (await statIfPresent(path))?.isDirectory() ?? false;
}

function folderSource(name: string, folder: string, knownHash?: string): CheckpointSource {
  const has = async (file: string): Promise<boolean> =>
    (await statIfPresent(join(folder, file)))?.isFile() ?? false;
  const weightsPath = async (): Promise<string> => {
    if (!(await has(WEIGHTS_FILE))) throw noWeightsError(name, await has(PICKLE_FILE));
    return join(folder, WEIGHTS_FILE);
  };
  let hash = knownHash;
  return {
    name,
    hash: async () => (hash ??= await hashFile(await weightsPath())),
    async open(file) {
      if (file === WEIGHTS_FILE) return openAsBlob(await weightsPath());
      return (await has(file)) ? openAsBlob(join(folder, file)) : undefined;
    },
  };
}
