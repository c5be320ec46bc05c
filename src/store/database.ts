/** The one IndexedDB database, shared by the page and its workers. */
import {
  openDB,
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import { UserError } from '../errors.ts';
import type { CheckpointManifest, Kind, ProjectHead, Settings } from './records.ts';
import { upgrade, VERSION } from './upgrade.ts';

export interface Schema extends DBSchema {
  memo: { key: string; value: string };
  settings: { key: keyof Settings; value: Settings[keyof Settings] };
  checkpoints: { key: [hash: string, name: string]; value: CheckpointManifest };
  chunks: { key: [hash: string, name: string, file: string, offset: number]; value: Blob };
  projects: { key: string; value: ProjectHead };
  records: { key: [project: string, kind: Kind, key: string | number]; value: unknown };
}

type Store = StoreNames<Schema>;

/** Apart, so that saving a label never waits for a base model to be stored. */
const COMPUTER_STORES: Store[] = ['memo', 'settings', 'checkpoints', 'chunks'];
export const PROJECT_STORES: Store[] = ['projects', 'records'];
export const ALL_STORES = [...COMPUTER_STORES, ...PROJECT_STORES];

export type Change = IDBPTransaction<Schema, Store[], 'readwrite'>;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** A connection that has closed, or never opened, is tried afresh by the next call. */
export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => (opening = undefined);
  return (opening ??= openDB<Schema>('bedside', VERSION, {
    upgrade: (db, from, _to, transaction) => upgrade(db as never, from, transaction as never),
    // A newer version of the app, in another tab, is waiting to upgrade.
    blocking(_current, _next, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  }).catch((cause: Error) => {
    forget();
    throw new StorageError(
      cause.name === 'VersionError'
        ? 'A newer Bedside now holds your saved work, so this older one cannot use it; close every Bedside tab, then open the newer one.'
        : `Bedside cannot open its storage (${cause.name}); allow this site to keep data, check that the disk has room, then reload.`,
      { cause },
    );
  }));
}

/** Every key that starts with `prefix`: an array sorts after any string or number. */
export function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

/** The browser's storage has failed, and holds what it held before. */
export class StorageError extends UserError {}

export class StorageFullError extends StorageError {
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
  requests: (transaction: Change) => Promise<unknown>[] | Promise<Promise<unknown>[]>,
  stores = COMPUTER_STORES,
): Promise<void> {
  const transaction = (await database()).transaction(stores, 'readwrite', { durability: 'strict' });
  const made = async (): Promise<unknown> => {
    try {
      return Promise.all(await requests(transaction));
    } catch (error) {
      // The requests made before the failure would otherwise be committed.
      if (!transaction.error) transaction.abort();
      throw error;
    }
  };
  try {
    await Promise.all([made(), transaction.done]);
  } catch (error) {
    // Once a transaction fails, its other requests report only that they were aborted.
    const cause = transaction.error ?? (error as Error);
    if (cause.name === 'QuotaExceededError') throw new StorageFullError(what);
    if (!(cause instanceof DOMException)) throw cause;
    // Passed on as it is, an AbortError would be taken for the user's own stop, and never shown.
    throw new StorageError(
      `This browser could not keep ${what} (${cause.name}); check that the disk has room, then try again.`,
      { cause },
    );
  }
}

export async function deleteEverything(): Promise<void> {
  await write(
    'this change',
    (transaction) => ALL_STORES.map((store) => transaction.objectStore(store).clear()),
    ALL_STORES,
  );
}
