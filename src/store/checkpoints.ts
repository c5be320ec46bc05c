/** Base models, kept by name and weights: two folders may share either one and still differ. */
import { UserError } from '../errors.ts';
import { database, under, write, type Change } from './database.ts';
import { homeOf } from './homes.ts';
import { findProject, listProjects } from './projects.ts';
import type { CheckpointManifest, SavedRun } from './records.ts';

const CHUNK_BYTES = 32 * 2 ** 20;

/** A base model's files. Stored ones are handles: nothing is read until they are sliced. */
export interface CheckpointFiles extends Pick<CheckpointManifest, 'learnedFrom'> {
  readonly name: string;
  readonly hash: string;
  readonly files: ReadonlyMap<string, Blob>;
}

export async function saveCheckpoint(checkpoint: CheckpointFiles): Promise<void> {
  const { name, hash, files, learnedFrom } = checkpoint;
  const sizes = Object.fromEntries([...files].map(([file, blob]) => [file, blob.size]));
  const manifest = { name, hash, files: sizes, saved: Date.now(), learnedFrom };
  const store = (transaction: Change): Promise<unknown>[] => {
    const chunks = transaction.objectStore('chunks');
    const requests: Promise<unknown>[] = [chunks.delete(under(hash, name))];
    for (const [file, blob] of files) {
      for (let start = 0; start < blob.size; start += CHUNK_BYTES) {
        requests.push(
          chunks.put(blob.slice(start, start + CHUNK_BYTES), [hash, name, file, start]),
        );
      }
    }
    return [...requests, transaction.objectStore('checkpoints').put(manifest, [hash, name])];
  };
  await write(`the base model ${name}`, store);
  // Asked afterwards: a project that is deleted any later takes the model with it.
  for (const project of learnedFrom ?? []) {
    if (await findProject(project)) continue;
    await deleteCheckpoint(name, hash);
    throw new UserError(`${name} was not kept, because its notes’ project has been deleted.`);
  }
}

export async function deleteCheckpoint(name: string, hash: string): Promise<void> {
  await write('this change', (transaction) => [
    transaction.objectStore('checkpoints').delete([hash, name]),
    transaction.objectStore('chunks').delete(under(hash, name)),
  ]);
}

async function newestFirst(): Promise<CheckpointManifest[]> {
  return (await (await database()).getAll('checkpoints')).sort((a, b) => b.saved - a.saved);
}

/** Undefined if the browser has lost part of it. */
async function open(manifest: CheckpointManifest): Promise<CheckpointFiles | undefined> {
  const db = await database();
  const { name, hash, learnedFrom } = manifest;
  const files = new Map<string, Blob>();
  for (const [file, size] of Object.entries(manifest.files)) {
    const blob = new Blob(await db.getAll('chunks', under(hash, name, file)));
    if (blob.size !== size) return undefined;
    files.set(file, blob);
  }
  return { name, hash, files, learnedFrom };
}

/** The newest checkpoint that matches. */
export async function findCheckpoint(
  matches: (manifest: CheckpointManifest) => boolean,
): Promise<CheckpointFiles | undefined> {
  const manifest = (await newestFirst()).find(matches);
  return manifest && open(manifest);
}

export async function listCheckpoints(): Promise<CheckpointFiles[]> {
  const checkpoints = await Promise.all((await newestFirst()).map(open));
  return checkpoints.filter((checkpoint) => checkpoint !== undefined);
}

export interface ProjectRuns {
  readonly project: string;
  readonly runs: readonly SavedRun[];
}

/** Every project shares the base models, so deleting one bears on the runs of them all. */
export async function listAllRuns(): Promise<ProjectRuns[]> {
  return Promise.all(
    (await listProjects()).map(async ({ id, name }) => ({
      project: name,
      runs: (await (await homeOf(id)).getAll('records', under(id, 'runs'))) as SavedRun[],
    })),
  );
}
