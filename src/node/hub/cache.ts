/**
 * Checkpoints from the Hub, kept on disk:
 *
 *     checkpoints/OWNER--NAME/index.json    the files, their sizes and the weights' hash
 *     checkpoints/OWNER--NAME/HASH/         an ordinary model folder
 *
 * New weights get a new folder, so a model that was trained on the old ones can still use them.
 */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { isHubName } from '../../model/hub-name.ts';
import type { Accept } from '../../model/room.ts';
import { FILES_BESIDE_WEIGHTS } from '../../model/source.ts';
import { cacheFolder } from '../cache-folder.ts';
import { statIfPresent } from '../files.ts';

export type OnDownload = (download: { name: string; received: number; total: number }) => void;

export interface CacheOptions {
  readonly onDownload?: OnDownload;
  readonly accept?: Accept;
  /** Leaves the weights on the Hub. */
  readonly tokenizerOnly?: boolean;
}

const cacheIndex = z.object({
  formatVersion: z.literal(1),
  /** Absent if the Hub has no weights that Bedside reads. */
  hash: z.hash('sha256').optional(),
  files: z.record(z.string(), z.int()),
});

export type CacheIndex = z.output<typeof cacheIndex>;

export interface CachedCheckpoint extends CacheIndex {
  readonly folder: string;
}

/** Uses the network only if something is missing. */
export async function cacheCheckpoint(
  name: string,
  options: CacheOptions = {},
): Promise<CachedCheckpoint> {
  const cached = await findCached(name, options);
  // Loaded late, because most runs have no use for an HTTP client.
  return cached ?? (await import('./pull.ts')).pullCheckpoint(name, options);
}

export async function findCached(
  name: string,
  { tokenizerOnly }: CacheOptions = {},
): Promise<CachedCheckpoint | undefined> {
  const index = await readIndex(indexPath(name));
  if (!index || !(index.hash || tokenizerOnly)) return undefined;
  const folder = versionFolder(name, index.hash);
  for (const [file, size] of Object.entries(index.files)) {
    if (tokenizerOnly && !FILES_BESIDE_WEIGHTS.includes(file)) continue;
    if ((await statIfPresent(join(folder, file)))?.size !== size) return undefined;
  }
  return { ...index, folder };
}

/** Those that are whole. */
export async function listCached(): Promise<(CachedCheckpoint & { name: string })[]> {
  const folders = await readdir(join(cacheFolder(), 'checkpoints')).catch(() => []);
  const found = [];
  for (const name of folders.map((folder) => folder.replace('--', '/')).filter(isHubName)) {
    const cached = await findCached(name);
    if (cached) found.push({ ...cached, name });
  }
  return found;
}

function modelFolder(name: string): string {
  if (!isHubName(name)) {
    throw new UserError(`"${name}" is not a Hub name; give one of the form owner/model.`);
  }
  return join(cacheFolder(), 'checkpoints', name.replace('/', '--'));
}

export function indexPath(name: string): string {
  return join(modelFolder(name), 'index.json');
}

export function versionFolder(name: string, hash: string | undefined): string {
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
