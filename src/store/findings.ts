import type { TaskName } from '../tasks/descriptions.ts';
import type { Findings } from '../tasks/types.ts';
import type { SavedRun } from './records.ts';
import type { Shelf } from './shelf.ts';

export function isRunOf<Name extends TaskName>(
  run: SavedRun,
  ...tasks: readonly Name[]
): run is SavedRun<Name> {
  return tasks.some((task) => task === run.summary.task);
}

/** Undefined for a run of another task, and for a model that was trained elsewhere. */
export async function findingsOf<Name extends TaskName>(
  shelf: Pick<Shelf, 'get'>,
  id: string,
  ...tasks: readonly Name[]
): Promise<Findings<Name> | undefined> {
  const run = await shelf.get('runs', id);
  if (!run || !isRunOf(run, ...tasks)) return undefined;
  return (await shelf.get('findings', id)) as Findings<Name> | undefined;
}
