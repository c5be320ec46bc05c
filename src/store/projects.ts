/** The list of stored projects. */
import { sum } from '../numbers.ts';
import { database, under, type Change } from './database.ts';
import { deleteHome, homeOf, idsWithHomes, makeHome, writeAtHome } from './homes.ts';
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
  const ids = [...(await (await database()).getAllKeys('projects')), ...(await idsWithHomes())];
  const listed = await Promise.all(ids.map(describe));
  return listed.filter((project) => project !== undefined).sort((a, b) => b.changed - a.changed);
}

async function describe(id: string): Promise<ListedProject | undefined> {
  const db = await homeOf(id);
  const head = await db.get('projects', id);
  if (!head) return void (await clearIfAbandoned(id));
  const sources = (await db.getAll('records', under(id, 'sources'))) as Source[];
  const notes = sum(sources, ({ documents }) => documents);
  const runs = await db.count('records', under(id, 'runs'));
  return { ...head, notes, runs, source: sources.at(0)?.name };
}

/** A tab that closes while it makes a project leaves a home with traces of it, and lets go of its lock. */
async function clearIfAbandoned(id: string): Promise<void> {
  if (!isSecureContext) return;
  await navigator.locks.request(id, { ifAvailable: true }, async (lock) => {
    if (lock && !(await findProject(id))) await discard(id);
  });
}

/** If this fails, the next listing tries again. */
function discard(id: string): Promise<void> {
  return deleteHome(id).catch(() => {});
}

export async function findProject(id: string): Promise<ProjectInfo | undefined> {
  return (await homeOf(id)).get('projects', id);
}

export async function createProject(info: ProjectInfo, records: readonly Put[]): Promise<void> {
  const { id, name } = info;
  const head = { ...info, changed: Date.now(), revision: 0 };
  const create = async (): Promise<void> => {
    try {
      await makeHome(id);
      await writeAtHome(id, `the project “${name}”`, (transaction) => [
        transaction.objectStore('projects').add(head, id),
        ...applyChanges(transaction, id, records),
      ]);
    } catch (error) {
      await discard(id);
      throw error;
    }
  };
  await (isSecureContext ? navigator.locks.request(id, create) : create());
}

export function renameProject(id: string, name: string): Promise<void> {
  const requests = async (transaction: Change): Promise<Promise<unknown>[]> => {
    const heads = transaction.objectStore('projects');
    const head = await heads.get(id);
    return head ? [heads.put({ ...head, name }, id)] : [];
  };
  return writeAtHome(id, 'the new name', requests);
}
