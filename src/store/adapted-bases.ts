/** Base models that were pre-trained on a project's notes. They can give those notes back, so they go with it. */
import type { IDBPTransaction } from 'idb';
import type { Schema } from './database.ts';
import type { CheckpointManifest } from './records.ts';

/** The name of a project's `Cache` of the base models that were made in it. */
export const MADE_HERE = 'pretrain-made-1';

type Reading = Pick<
  IDBPTransaction<Schema, ('checkpoints' | 'records')[], 'readonly' | 'readwrite'>,
  'objectStore'
>;

export async function basesAdaptedTo(
  project: string,
  transaction: Reading,
): Promise<CheckpointManifest[]> {
  const [manifests, made] = await Promise.all([
    transaction.objectStore('checkpoints').getAll(),
    transaction.objectStore('records').get([project, 'partCaches', `${MADE_HERE}/`]),
  ]);
  const names = (made as { value: { name: string }[] } | undefined)?.value.map(({ name }) => name);
  // One that was stored without `learnedFrom` is known only by the project's own list.
  return manifests.filter(({ name, learnedFrom }) =>
    learnedFrom ? learnedFrom.includes(project) : names?.includes(name),
  );
}
