/** The one IndexedDB database, shared by the page and its workers. */
import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type { Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import type {
  CheckpointManifest,
  DataSummary,
  ListName,
  ListRow,
  SavedRun,
  Settings,
} from './records.ts';

/** Raise this, and add a step to `upgrade`, whenever a store or a record changes shape. */
const VERSION = 1;

interface Schema extends DBSchema {
  memo: { key: string; value: string };
  settings: { key: keyof Settings; value: Settings[keyof Settings] };
  data: { key: 'summary'; value: DataSummary };
  /** Like `lists`, in pages, each under the position of its first item. */
  documents: { key: number; value: Document[] };
  lists: { key: [list: ListName, start: number]; value: ListRow[] };
  checkpoints: { key: [hash: string, name: string]; value: CheckpointManifest };
  chunks: { key: [hash: string, name: string, file: string, offset: number]; value: Blob };
  runs: { key: string; value: SavedRun };
}

type Store = StoreNames<Schema>;

const STORES: Store[] = [
  'memo',
  'settings',
  'data',
  'documents',
  'lists',
  'checkpoints',
  'chunks',
  'runs',
];

export type Change = IDBPTransaction<Schema, Store[], 'readwrite'>;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('bedside', VERSION, {
    upgrade(db) {
      for (const store of STORES) db.createObjectStore(store);
    },
    // A newer version of the app, in another tab, is waiting to upgrade.
    blocking(_current, _next, event) {
      (event.target as IDBDatabase).close();
    },
  }));
}

export class StorageFullError extends UserError {
  constructor(what: string) {
    super(
      `This browser has no room left to keep ${what}; delete earlier runs or free some disk space.`,
    );
  }
}

/**
 * Makes all of `requests` or none of them, so a full disk or a closed tab leaves what was there.
 * @param what names the thing being stored, for the message when there is no room
 */
export async function write(
  what: string,
  requests: (transaction: Change) => Promise<unknown>[],
): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite');
  try {
    await Promise.all([...requests(transaction), transaction.done]);
  } catch (error) {
    // Once a transaction fails, its other requests report only that they were aborted.
    const cause = transaction.error ?? (error as Error);
    throw cause.name === 'QuotaExceededError' ? new StorageFullError(what) : cause;
  }
}

export async function deleteEverything(): Promise<void> {
  await write('this change', (transaction) =>
    STORES.map((store) => transaction.objectStore(store).clear()),
  );
}
