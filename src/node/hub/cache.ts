/**
 * Checkpoints from the Hub, kept on disk:
 *
 *     checkpoints/OWNER--NAME/index.json    the files, their sizes and the weights' hash
 *     checkpoints/OWNER--NAME/HASH/         an ordinary model folder
 *
 * New weights get a new folder, so a model that was trained on the old ones can still use them.
 */
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { readConfig } from '../../model/config.ts';
import { CHECKPOINT_FILES, CONFIG_FILE, WEIGHTS_FILE } from '../../model/source.ts';
import { cacheFolder } from '../cache-folder.ts';
import { explainingRefusal, statIfPresent, writeWhole } from '../files.ts';
import { noWeightsError, PICKLE_FILE } from '../no-weights.ts';
import { isHubName } from './name.ts';

export type OnDownload = (download: { name: string; received: number; total: number }) => void;

export interface CacheOptions {
  readonly onDownload?: OnDownload;
  /** Leaves the weights on the Hub. */
  readonly tokenizerOnly?: boolean;
}

const cacheIndex = z.object({
  formatVersion: z.literal(1),
  /** Absent if the Hub has no weights that Bedside reads. */
  hash: z.hash('sha256').optional(),
  files: z.record(z.string(), z.int()),
});

type CacheIndex = z.output<typeof cacheIndex>;

export interface CachedCheckpoint extends CacheIndex {
  readonly folder: string;
}

/** Uses the network only if something is missing. */
export async function cacheCheckpoint(
  name: string,
  options: CacheOptions = {},
): Promise<CachedCheckpoint> {
  return (await findCached(name, options)) ?? pullCheckpoint(name, options);
}

export async function findCached(
  name: string,
  { tokenizerOnly }: CacheOptions = {},
): Promise<CachedCheckpoint | undefined> {
  const index = await readIndex(indexPath(name));
  if (!index || !(index.hash || tokenizerOnly)) return undefined;
  const folder = versionFolder(name, index.hash);
  for (const [file, size] of Object.entries(index.files)) {
    if (tokenizerOnly && file === WEIGHTS_FILE) continue;
    if ((await statIfPresent(join(folder, file)))?.size !== size) return undefined;
  }
  return { ...index, folder };
}

/** Asks the Hub for the newest version, checks every cached file against it, and fetches the rest. */
export async function pullCheckpoint(
  name: string,
  { onDownload, tokenizerOnly }: CacheOptions = {},
): Promise<CachedCheckpoint> {
  const path = indexPath(name);
  // Loaded late: most runs find their checkpoint in the cache.
  const { listRemoteFiles } = await import('./client.ts');
  const { downloadFile } = await import('./download.ts');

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
    await writeWhole(path, JSON.stringify(index, null, 2));
    return { ...index, folder };
  });
}

function modelFolder(name: string): string {
  if (!isHubName(name)) {
    throw new UserError(`"${name}" is not a Hub name; give one of the form owner/model.`);
  }
  return join(cacheFolder(), 'checkpoints', name.replace('/', '--'));
}

function indexPath(name: string): string {
  return join(modelFolder(name), 'index.json');
}

function versionFolder(name: string, hash: string | undefined): string {
  return join(modelFolder(name), hash?.slice(0, 16) ?? 'no-weights');
}

async function readIndex(path: string): Promise<CacheIndex | undefined> {
  try {
    return cacheIndex.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch {
    // Missing, damaged or of another version: pulling writes it afresh.
    return undefined;
  }
}
