/** Base models that were pre-trained on a project's notes. They can give those notes back, so they go with it. */
import { database } from './database.ts';
import { homeOf } from './homes.ts';
import type { CheckpointManifest } from './records.ts';

/** The name of a project's `Cache` of the base models that were made in it. */
export const MADE_HERE = 'pretrain-made-1';

export async function basesAdaptedTo(project: string): Promise<CheckpointManifest[]> {
  const manifests = await (await database()).getAll('checkpoints');
  const made = await (
    await homeOf(project)
  ).get('records', [project, 'partCaches', `${MADE_HERE}/`]);
  const names = (made as { value: { name: string }[] } | undefined)?.value.map(({ name }) => name);
  // One that was stored without `learnedFrom` is known only by the project's own list.
  return manifests.filter(({ name, learnedFrom }) =>
    learnedFrom ? learnedFrom.includes(project) : names?.includes(name),
  );
}
