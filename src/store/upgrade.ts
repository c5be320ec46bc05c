/** Brings a database to its present shape, all at once or not at all. */
import type { IDBPDatabase, IDBPTransaction } from 'idb';
import type { Document } from '../data/document.ts';
import { pagesOf } from './pages.ts';
import { randomId } from './random-id.ts';
import type { DataSummary, ListRow, ProjectHead, SavedRun, Source } from './records.ts';
import { withTestSet } from './test-set.ts';

/**
 * Raise this, and add a step to each upgrade, whenever a store or a record changes shape. In version 3,
 * new projects left the main database for homes of their own.
 */
export const VERSION = 3;

type Upgrading = IDBPTransaction<unknown, string[], 'versionchange'>;
export type Upgrade = (db: IDBPDatabase, from: number, transaction: Upgrading) => void;

function createProjectStores(db: IDBPDatabase): void {
  for (const store of ['projects', 'records']) db.createObjectStore(store);
}

export function upgradeHome(db: IDBPDatabase, from: number): void {
  if (from < 3) createProjectStores(db);
}

export function upgradeMain(db: IDBPDatabase, from: number, transaction: Upgrading): void {
  if (from < 1) {
    for (const store of ['memo', 'settings', 'checkpoints', 'chunks']) db.createObjectStore(store);
  }
  if (from < 2) createProjectStores(db);
  if (from === 1) {
    moveIntoProject(transaction).then(
      () => ['data', 'documents', 'lists', 'runs'].forEach((store) => db.deleteObjectStore(store)),
      () => transaction.error ?? transaction.abort(),
    );
  }
}

/** Version 1 held one set of notes, and runs that belonged to no project. */
async function moveIntoProject(transaction: Upgrading): Promise<void> {
  const store = transaction.objectStore.bind(transaction);
  const summary: DataSummary | undefined = await store('data').get('summary');
  const documents: Document[][] = await store('documents').getAll();
  const runs: SavedRun[] = await store('runs').getAll();
  const skippedPages = IDBKeyRange.bound(['skipped', 0], ['skipped', Infinity]);
  const skippedRows: ListRow[][] = await store('lists').getAll(skippedPages);
  if (!summary && runs.length === 0) return;

  const id = randomId();
  const now = Date.now();
  const head: ProjectHead = {
    id,
    name: summary?.name ?? 'Earlier models',
    created: now,
    changed: now,
    demo: false,
    stored: true,
    revision: 0,
  };
  const put = (kind: string, key: string | number, value: unknown): Promise<unknown> =>
    store('records').put(value, [id, kind, key]);
  await store('projects').put(head, id);
  if (summary) {
    const { name, demo, format, columns, warnings, skipped } = summary;
    await put('sources', 0, {
      ...{ name, demo, format, columns, warnings, skipped },
      documents: summary.documents,
      skippedRows: skippedRows.flat().map(({ name, text }) => ({ place: name, reason: text })),
    } satisfies Source);
  }
  for (const [start, page] of pagesOf(withTestSet(documents.flat(), []), 0)) {
    await put('documents', start, page);
  }
  for (const [index, run] of runs.sort((a, b) => a.created - b.created).entries()) {
    await put('runs', run.id, {
      ...run,
      name: `Run ${index + 1}`,
      summary: { ...run.summary, multiLabel: false },
    });
  }
  for (const key of ['options', 'run']) {
    const value = await store('settings').get(key);
    if (value !== undefined) await put('settings', key, value);
    await store('settings').delete(key);
  }
}
