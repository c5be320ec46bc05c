import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../errors.ts';
import { readConfig } from '../../model/config.ts';
import { CONFIG_FILE, FILES_BESIDE_WEIGHTS } from '../../model/source.ts';
import { findWeights, requireWeights, weightsHash } from '../../model/weights-files.ts';
import { sum } from '../../numbers.ts';
import { cacheFolder } from '../cache-folder.ts';
import { explainingRefusal, hashText, writeWhole } from '../files.ts';
import {
  indexPath,
  versionFolder,
  type CachedCheckpoint,
  type CacheIndex,
  type CacheOptions,
} from './cache.ts';
import { listRemoteFiles, type RemoteFile } from './client.ts';
import { downloadFile, downloadText } from './download.ts';

/** Asks the Hub for the newest version, checks every cached file against it, and fetches the rest. */
export async function pullCheckpoint(
  name: string,
  { onDownload, accept, tokenizerOnly }: CacheOptions = {},
): Promise<CachedCheckpoint> {
  const path = indexPath(name);
  const remote = new Map((await listRemoteFiles(name)).map((file) => [file.path, file]));
  if (!tokenizerOnly && !remote.has(CONFIG_FILE)) {
    throw new UserError(`${name} has no ${CONFIG_FILE}; choose a Transformers checkpoint.`);
  }
  const { hash, weights } = await remoteWeights(name, remote, tokenizerOnly);
  const beside = FILES_BESIDE_WEIGHTS.flatMap((file) => remote.get(file) ?? []);
  const files = [...beside, ...weights];
  const wanted = tokenizerOnly ? beside : files;
  const total = sum(wanted, (file) => file.size);
  const folder = versionFolder(name, hash);

  return explainingRefusal('write', cacheFolder(), async () => {
    await mkdir(folder, { recursive: true });
    let done = 0;
    for (const file of wanted) {
      // An unknown architecture or too large a model is refused before the long wait, not after it.
      if (file === weights[0]) {
        const config = readConfig(await readFile(join(folder, CONFIG_FILE), 'utf8'), name);
        accept?.(config);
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

/** The files of the one kind of weights that Bedside will read, with any index. */
async function remoteWeights(
  name: string,
  remote: ReadonlyMap<string, RemoteFile>,
  optional = false,
): Promise<{ hash?: string; weights: RemoteFile[] }> {
  const found = await (optional ? findWeights : requireWeights)({
    name,
    async open(path) {
      const file = remote.get(path);
      // The listing has a SHA-256 only for files in large-file storage, where the Hub puts all weights.
      if (!file || !(file.lfs || path.endsWith('.json'))) return undefined;
      return { ...file, text: () => downloadText(name, file) };
    },
  });
  if (!found) return { weights: [] };
  const hashes = [...found.parts.values()].flatMap(({ lfs }) => lfs?.oid ?? []);
  return { hash: weightsHash(hashes, hashText), weights: [...found.all.values()] };
}
