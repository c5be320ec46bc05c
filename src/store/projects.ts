/** The list of stored projects. */
import { sum } from '../numbers.ts';
import { basesAdaptedTo } from './adapted-bases.ts';
import { ALL_STORES, database, PROJECT_STORES, under, write, type Change } from './database.ts';
import type { ProjectInfo, Source } from './records.ts';
import type { Put } from './shelf.ts';
import { applyChanges } from './stored-shelf.ts';

export interface ListedProject extends ProjectInfo {
  readonly changed: number;
  /** Those that were read from files. */
  readonly notes: number;
  readonly runs: number;
  /** The name of the first file that was read. */
  readonly source?: string;
}

/** The last changed first. */
export async function listProjects(): Promise<ListedProject[]> {
  const db = await database();
  const heads = (await db.getAll('projects')).sort((a, b) => b.changed - a.changed);
  return Promise.all(
    heads.map(async (head) => {
      const sources = (await db.getAll('records', under(head.id, 'sources'))) as Source[];
      const notes = sum(sources, ({ documents }) => documents);
      const runs = await db.count('records', under(head.id, 'runs'));
      return { ...head, notes, runs, source: sources.at(0)?.name };
    }),
  );
}

export async function findProject(id: string): Promise<ProjectInfo | undefined> {
  return (await database()).get('projects', id);
}

export function createProject(info: ProjectInfo, records: readonly Put[]): Promise<void> {
  const head = { ...info, changed: Date.now(), revision: 0 };
  const requests = (transaction: Change): Promise<unknown>[] => [
    transaction.objectStore('projects').add(head, info.id),
    ...applyChanges(transaction, info.id, records),
  ];
  return write(`the project “${info.name}”`, requests, PROJECT_STORES);
}

export function renameProject(id: string, name: string): Promise<void> {
  const requests = async (transaction: Change): Promise<Promise<unknown>[]> => {
    const heads = transaction.objectStore('projects');
    const head = await heads.get(id);
    return head ? [heads.put({ ...head, name }, id)] : [];
  };
  return write('the new name', requests, PROJECT_STORES);
}

export function deleteProject(id: string): Promise<void> {
  const requests = async (transaction: Change): Promise<Promise<unknown>[]> => [
    ...(await basesAdaptedTo(id, transaction)).flatMap(({ hash, name }) => [
      transaction.objectStore('checkpoints').delete([hash, name]),
      transaction.objectStore('chunks').delete(under(hash, name)),
    ]),
    transaction.objectStore('projects').delete(id),
    transaction.objectStore('records').delete(under(id)),
  ];
  return write('this change', requests, ALL_STORES);
}
