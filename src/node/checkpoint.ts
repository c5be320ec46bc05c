/** Finds a checkpoint by the name that the user gave: a folder if there is one, or else the Hub. */
import { join, resolve } from 'node:path';
import { UserError } from '../errors.ts';
import { isHubName } from '../model/hub-name.ts';
import { CONFIG_FILE, type CheckpointFile, type CheckpointSource } from '../model/source.ts';
import { knownHash, requireWeights, weightsHash } from '../model/weights-files.ts';
import { diskBytes } from './disk-bytes.ts';
import { hashFile, hashText, statIfPresent } from './files.ts';
import { cacheCheckpoint, type CacheOptions } from './hub/cache.ts';
import { refuseOtherKind } from './wrong-folder.ts';

/** A folder's full path, so that a saved model finds it from anywhere; any other name as it is. */
export async function lastingName(name: string): Promise<string> {
  return (await isFolder(name)) ? resolve(name) : name;
}

export async function openCheckpoint(
  name: string,
  options: CacheOptions = {},
): Promise<CheckpointSource> {
  if (await isFolder(name)) {
    if (!(await statIfPresent(join(name, CONFIG_FILE)))) await refuseOtherKind(name);
    return folderSource(resolve(name), resolve(name));
  }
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

function folderSource(name: string, folder: string, cachedHash?: string): CheckpointSource {
  async function open(file: string): Promise<CheckpointFile | undefined> {
    const path = join(folder, file);
    const stats = await statIfPresent(path);
    if (!stats?.isFile()) return undefined;
    const bytes = diskBytes(path, stats);
    return { ...bytes, text: async () => new TextDecoder().decode(await bytes.arrayBuffer()) };
  }
  async function hashWeights(): Promise<string> {
    const weights = await requireWeights({ name, open });
    const hashes = [];
    for (const part of weights.parts.keys()) hashes.push(await hashFile(join(folder, part)));
    return knownHash(name, weights, weightsHash(hashes, hashText));
  }
  let hash = cachedHash;
  return { name, open, hash: async () => (hash ??= await hashWeights()) };
}
