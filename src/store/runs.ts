import { database, write } from './database.ts';
import type { SavedRun } from './records.ts';

/** Newest first. */
export async function listRuns(): Promise<SavedRun[]> {
  const runs = await (await database()).getAll('runs');
  return runs.sort((a, b) => b.created - a.created);
}

export async function saveRun(run: SavedRun): Promise<void> {
  await write('this model', (transaction) => [transaction.objectStore('runs').put(run, run.id)]);
}

export async function deleteRun(id: string): Promise<void> {
  await (await database()).delete('runs', id);
}
