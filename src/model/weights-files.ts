/** Which of a checkpoint's files hold its weights, wherever it is kept, and how they are opened. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import {
  openRounded,
  readRoundedIndex,
  ROUNDED_FILE,
  ROUNDED_INDEX,
  type RoundedIndex,
} from './rounded.ts';
import { SafetensorsFile } from './safetensors.ts';
import { WEIGHTS_FILE, type CheckpointFile } from './source.ts';
import { brokenFileError, noTensorError, type TensorFile } from './tensor-file.ts';

/** The first that a checkpoint has, whole or in shards, is the only one that is fetched or read. */
const KINDS = [WEIGHTS_FILE, 'pytorch_model.bin'];

/** For messages. */
export const EITHER_KIND = KINDS.join(' or ');

/** A shard's name becomes a path and an address, so it must be that of a file beside the index. */
const shardIndex = z.object({
  weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*\.(safetensors|bin)$/)),
});

export interface WeightsFiles<File> {
  /** The one file, or the shards in the order of their names. */
  readonly parts: ReadonlyMap<string, File>;
  /** The parts, after their index if they have one. */
  readonly all: ReadonlyMap<string, File>;
  /** Of weights that a kit stored in 8 bits. */
  readonly rounded?: RoundedIndex;
}

type Readable = Pick<CheckpointFile, 'text'>;

interface Folder<File> {
  readonly name: string;
  open(file: string): Promise<File | undefined>;
}

/** Opens no file of another kind than the one that it finds, and reads only an index. */
export async function findWeights<File extends Readable>(
  folder: Folder<File>,
): Promise<WeightsFiles<File> | undefined> {
  for (const kind of KINDS) {
    const whole = await folder.open(kind);
    if (whole) return { parts: new Map([[kind, whole]]), all: new Map([[kind, whole]]) };
    const indexName = `${kind}.index.json`;
    const index = await folder.open(indexName);
    if (!index) continue;
    const listed = shardIndex.safeParse(parseJson(await index.text())).data?.weight_map;
    const shards = [...new Set(Object.values(listed ?? {}))].sort();
    if (shards.length === 0) throw brokenFileError(`${indexName} of ${folder.name}`, 'is damaged');
    const parts = new Map<string, File>();
    for (const shard of shards) {
      const file = await folder.open(shard);
      if (!file) throw brokenFileError(folder.name, `lacks ${shard}, which ${indexName} lists`);
      parts.set(shard, file);
    }
    return { parts, all: new Map([[indexName, index], ...parts]) };
  }
  return findRounded(folder);
}

async function findRounded<File extends Readable>(
  folder: Folder<File>,
): Promise<WeightsFiles<File> | undefined> {
  const index = await folder.open(ROUNDED_INDEX);
  if (!index) return undefined;
  const rounded = readRoundedIndex(await index.text(), folder.name);
  const file = await folder.open(ROUNDED_FILE);
  if (!file) throw brokenFileError(folder.name, `lacks ${ROUNDED_FILE}`);
  const parts = new Map([[ROUNDED_FILE, file]]);
  return { parts, all: new Map([[ROUNDED_INDEX, index], ...parts]), rounded };
}

export async function requireWeights<File extends Readable>(
  folder: Folder<File>,
): Promise<WeightsFiles<File>> {
  const weights = await findWeights(folder);
  if (weights) return weights;
  throw new UserError(`${folder.name} has no ${EITHER_KIND}; choose a model that has one.`);
}

/**
 * What a trained model knows its base by. The Hub lists each file's SHA-256, so this is known before
 * a download.
 * @param hashes Those of the parts, in their order.
 */
export function weightsHash(hashes: readonly string[], sha256: (text: string) => string): string {
  return hashes.length === 1 ? hashes[0] : sha256(hashes.map((hash) => `${hash}\n`).join(''));
}

/**
 * Rounded weights go by the hash of their source, so long as they are as they were written.
 * @param own The `weightsHash` of the files themselves.
 */
export function knownHash(name: string, { rounded }: WeightsFiles<unknown>, own: string): string {
  if (!rounded) return own;
  if (rounded.sha256 === own) return rounded.source;
  throw brokenFileError(`${ROUNDED_FILE} of ${name}`, 'has been changed since it was written');
}

export async function openWeights(folder: Folder<CheckpointFile>): Promise<TensorFile> {
  const { parts, all, rounded } = await requireWeights(folder);
  if (rounded) return openRounded([...parts.values()][0], `${ROUNDED_FILE} of ${folder.name}`);
  const files: TensorFile[] = [];
  for (const [part, bytes] of parts) {
    const open = part.endsWith('.bin')
      ? (await import('./torch/torch-file.ts')).openTorchFile
      : SafetensorsFile.open;
    files.push(await open(bytes, `${part} of ${folder.name}`));
  }
  const name = `${[...all.keys()][0]} of ${folder.name}`;
  return {
    name,
    keys: () => [...new Set(files.flatMap((file) => file.keys()))],
    has: (key) => files.some((file) => file.has(key)),
    async read(key) {
      const file = files.findLast((each) => each.has(key));
      if (!file) throw noTensorError(name, key);
      return file.read(key);
    },
  };
}
