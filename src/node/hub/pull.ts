import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../errors.ts';
import { readConfig } from '../../model/config.ts';
import { CHECKPOINT_FILES, CONFIG_FILE, WEIGHTS_FILE } from '../../model/source.ts';
import { cacheFolder } from '../cache-folder.ts';
import { explainingRefusal, writeWhole } from '../files.ts';
import { noWeightsError, PICKLE_FILE } from '../no-weights.ts';
import {
  indexPath,
  versionFolder,
  type CachedCheckpoint,
  type CacheIndex,
  type CacheOptions,
} from './cache.ts';
import { listRemoteFiles } from './client.ts';
import { downloadFile } from './download.ts';

/** Asks the Hub for the newest version, checks every cached file against it, and fetches the rest. */
export async function pullCheckpoint(
  name: string,
  { onDownload, tokenizerOnly }: CacheOptions = {},
): Promise<CachedCheckpoint> {
  const path = indexPath(name);
  const remote = new Map((await listRemoteFiles(name)).map((file) => [file.path, file]));
  const hash = remote.get(WEIGHTS_FILE)?.lfs?.oid;
  if (!tokenizerOnly) {
    if (!remote.has(CONFIG_FILE)) {
      throw new UserError(`${name} has no ${CONFIG_FILE}; choose a Transformers checkpoint.`);
    }
    if (!hash) throw noWeightsError(name, remote.has(PICKLE_FILE));
  }
  const files = CHECKPOINT_FILES.flatMap((file) => remote.get(file) ?? []);
  const wanted = files.filter((file) => !(tokenizerOnly && file.path === WEIGHTS_FILE));
  const total = wanted.reduce((sum, file) => sum + file.size, 0);
  const folder = versionFolder(name, hash);

  return explainingRefusal('write', cacheFolder(), async () => {
    await mkdir(folder, { recursive: true });
    let done = 0;
    for (const file of wanted) {
      // An unknown architecture is refused before the long wait, not after it.
      if (file.path === WEIGHTS_FILE) {
        readConfig(await readFile(join(folder, CONFIG_FILE), 'utf8'), name);
      }
      await downloadFile(name, file, join(folder, file.path), (held) =>
        onDownload?.({ name, received: done + held, total }),
      );
      done += file.size;
    }
    const sizes = Object.fromEntries(files.map((file) => [file.path, file.size]));
    const index: CacheIndex = { formatVersion: 1, hash, files: sizes };
    await writeWhole([path, JSON.stringify(index, null, 2)]);
    return { ...index, folder };
  });
}
