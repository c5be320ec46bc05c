/** Finds base models: in browser storage, on the app's own site, or in a picked folder. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { UserError } from '../../errors.ts';
import { readConfig, type Config } from '../../model/config.ts';
import { checkRoomInApp } from '../../model/room.ts';
import { CONFIG_FILE, FILES_BESIDE_WEIGHTS, type CheckpointSource } from '../../model/source.ts';
import { loadTokenizer } from '../../model/tokenizer.ts';
import { usualPrecisionOf } from '../../model/usual-precision.ts';
import { knownHash, openWeights, requireWeights, weightsHash } from '../../model/weights-files.ts';
import { shapeOf, type Shape } from '../../plan/shape.ts';
import {
  deleteCheckpoint,
  findCheckpoint,
  listCheckpoints,
  saveCheckpoint,
  type CheckpointFiles,
} from '../../store/checkpoints.ts';
import { StorageError } from '../../store/database.ts';
import { checkWanted, type CheckpointServer } from './checkpoint-server.ts';
import { isMissingBase, type BaseStatus, type JobMonitor } from './protocol.ts';

const HASH_BYTES = 4 * 2 ** 20;

export interface StoredBase {
  readonly name: string;
  readonly hash: string;
  readonly bytes: number;
  readonly shape: Shape;
  /** False if storage had no room for it or must not hold it, so that it lasts only as long as the tab. */
  readonly kept: boolean;
}

/** `crypto.subtle` takes only a whole file at once, and plain HTTP has none. */
export async function hashOf(
  parts: readonly Blob[],
  { onProgress, signal }: JobMonitor,
): Promise<string> {
  const total = sizeOf(parts);
  const hashes = [];
  let done = 0;
  for (const blob of parts) {
    const hash = sha256.create();
    for (let start = 0; start < blob.size; start += HASH_BYTES) {
      onProgress({ stage: 'checking', fraction: (done + start) / total });
      hash.update(new Uint8Array(await blob.slice(start, start + HASH_BYTES).arrayBuffer()));
      signal.throwIfAborted();
    }
    hashes.push(bytesToHex(hash.digest()));
    done += blob.size;
  }
  return weightsHash(hashes, (text) => bytesToHex(sha256(utf8ToBytes(text))));
}

function sizeOf(blobs: readonly Blob[]): number {
  return blobs.reduce((sum, { size }) => sum + size, 0);
}

async function configOf({ name, files }: Omit<CheckpointFiles, 'hash'>): Promise<Config> {
  const blob = files.get(CONFIG_FILE);
  if (blob) return readConfig(await blob.text(), name);
  throw new UserError(`${name} has no ${CONFIG_FILE}; choose a model folder that has one.`);
}

async function storedShape(checkpoint: CheckpointFiles): Promise<Shape> {
  const precision = await usualPrecisionOf(toSource(checkpoint), 'training');
  return { ...shapeOf(await configOf(checkpoint), checkpoint.hash), precision };
}

/** Keeps only the files that loading reads, and refuses those that could never load. */
async function check(
  name: string,
  offered: ReadonlyMap<string, Blob>,
  monitor: JobMonitor,
): Promise<CheckpointFiles> {
  checkRoomInApp(name, await configOf({ name, files: offered }));
  const folder = { name, open: async (file: string) => offered.get(file) };
  await openWeights(folder);
  const weights = await requireWeights(folder);
  const files = new Map(
    [...offered].filter(([file]) => weights.all.has(file) || FILES_BESIDE_WEIGHTS.includes(file)),
  );
  const hash = knownHash(name, weights, await hashOf([...weights.parts.values()], monitor));
  const checkpoint = { name, hash, files };
  await loadTokenizer(toSource(checkpoint));
  return checkpoint;
}

export function toSource({ name, hash, files }: CheckpointFiles): CheckpointSource {
  return { name, hash: async () => hash, open: async (file) => files.get(file) };
}

export class Bases {
  /** Those that are not in storage, newest first. They serve until the tab closes. */
  private unsaved: CheckpointFiles[] = [];

  private stocking?: AbortController;

  constructor(readonly server: CheckpointServer) {}

  /** Newest first. */
  async list(): Promise<StoredBase[]> {
    return Promise.all(
      [...this.unsaved, ...(await listCheckpoints())].map(async (checkpoint) => {
        const { name, hash, files } = checkpoint;
        const shape = await storedShape(checkpoint);
        const bytes = sizeOf([...files.values()]);
        const kept = !this.unsaved.includes(checkpoint);
        return { name, hash, bytes, shape, kept };
      }),
    );
  }

  async remove(name: string, hash: string): Promise<void> {
    this.unsaved = this.unsaved.filter((each) => each.name !== name || each.hash !== hash);
    await deleteCheckpoint(name, hash);
  }

  async status(name: string): Promise<BaseStatus> {
    if (await this.find((each) => each.name === name)) return { state: 'stored' };
    try {
      await this.server.ask(name);
      return { state: 'available' };
    } catch (error) {
      if (!isMissingBase(error)) throw error;
      return { state: 'missing', reason: error.message };
    }
  }

  /** Undefined until the base model is stored. */
  async shape(name: string): Promise<Shape | undefined> {
    const found = await this.find((each) => each.name === name);
    return found && storedShape(found);
  }

  /** With `hash`, any stored checkpoint that has those weights will do, whatever its name. */
  async require(name: string, monitor: JobMonitor, hash?: string): Promise<CheckpointFiles> {
    const found =
      (await this.find((each) => each.name === name && each.hash === (hash ?? each.hash))) ??
      (await this.find((each) => each.hash === hash));
    if (found) return found;
    this.stocking?.abort();
    return this.fetch((hash && (await this.server.nameOf(hash))) ?? name, monitor, hash);
  }

  /**
   * Stores a base model ahead of need, if the site itself holds it. It gives way to any job that
   * fetches one, since that shows progress and can be stopped.
   * @returns whether it is now stored
   */
  async stock(name: string): Promise<boolean> {
    const { signal } = (this.stocking = new AbortController());
    if (await this.find((each) => each.name === name)) return true;
    const { models } = await this.server.offers([name]);
    if (!models.some((model) => model.name === name)) return false;
    return this.fetch(name, { onProgress() {}, signal }).then(
      () => true,
      () => false,
    );
  }

  private async fetch(name: string, monitor: JobMonitor, hash?: string): Promise<CheckpointFiles> {
    const download = await this.server.download(name, monitor, hash);
    const damaged = new UserError(
      `The download of ${name} arrived damaged; try again, or have it copied to this site afresh.`,
    );
    for (const [file, blob] of download.files) {
      const promised = download.checksums?.[file];
      if (promised && promised !== (await hashOf([blob], monitor))) throw damaged;
    }
    const checkpoint = await check(name, download.files, monitor);
    if (download.hash !== undefined && download.hash !== checkpoint.hash) throw damaged;
    checkWanted(name, checkpoint.hash, hash);
    return this.keep(checkpoint);
  }

  /** @param origin `store` is false for weights that come of notes which this browser must not keep */
  async addFolder(
    name: string,
    picked: readonly File[],
    monitor: JobMonitor,
    { store = true, learnedFrom }: { store?: boolean; learnedFrom?: readonly string[] } = {},
  ): Promise<{ kept: boolean }> {
    const files = new Map(picked.map((file) => [file.name, file]));
    const checkpoint = { ...(await check(name, files, monitor)), learnedFrom };
    if (store) await this.keep(checkpoint);
    else this.unsaved.unshift(checkpoint);
    return { kept: !this.unsaved.includes(checkpoint) };
  }

  private async find(
    matches: (checkpoint: { name: string; hash: string }) => boolean,
  ): Promise<CheckpointFiles | undefined> {
    return this.unsaved.find(matches) ?? findCheckpoint(matches);
  }

  private async keep(checkpoint: CheckpointFiles): Promise<CheckpointFiles> {
    try {
      await saveCheckpoint(checkpoint);
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.unsaved.unshift(checkpoint);
    }
    return checkpoint;
  }
}
