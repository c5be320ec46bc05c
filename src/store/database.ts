/** The main IndexedDB database, and how any is opened and written. The page and its workers share them. */
import { wrap, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import { UserError } from '../errors.ts';
import type { CheckpointManifest, Kind, ProjectHead, Settings } from './records.ts';
import { upgradeMain, VERSION, type Upgrade } from './upgrade.ts';

/** A project's own database has only the last two stores. */
export interface Schema extends DBSchema {
  memo: { key: string; value: string };
  settings: { key: keyof Settings; value: Settings[keyof Settings] };
  checkpoints: { key: [hash: string, name: string]; value: CheckpointManifest };
  chunks: { key: [hash: string, name: string, file: string, offset: number]; value: Blob };
  projects: { key: string; value: ProjectHead };
  records: { key: [project: string, kind: Kind, key: string | number]; value: unknown };
}

type Store = StoreNames<Schema>;

const COMPUTER_STORES: Store[] = ['memo', 'settings', 'checkpoints', 'chunks'];
export const PROJECT_STORES: Store[] = ['projects', 'records'];
export const ALL_STORES = [...COMPUTER_STORES, ...PROJECT_STORES];

export type Database = IDBPDatabase<Schema>;
export type Change = IDBPTransaction<Schema, Store[], 'readwrite'>;
export type Requests = (transaction: Change) => Promise<unknown>[] | Promise<Promise<unknown>[]>;

/** idb's own `openDB` cannot open a database in a bucket. */
export async function connect(
  factory: IDBFactory,
  name: string,
  upgrade: Upgrade,
  closed: () => void,
): Promise<Database> {
  const request = factory.open(name, VERSION);
  request.onupgradeneeded = ({ oldVersion }) =>
    upgrade(wrap(request.result), oldVersion, wrap(request.transaction as IDBTransaction) as never);
  const db = (await wrap(request)) as unknown as Database;
  // Another tab is waiting to upgrade or delete it.
  db.onversionchange = () => {
    db.close();
    closed();
  };
  db.onclose = closed;
  return db;
}

export function cannotOpen(cause: Error): StorageError {
  return new StorageError(
    cause.name === 'VersionError'
      ? 'A newer Bedside now holds your saved work, so this older one cannot use it; close every Bedside tab, then open the newer one.'
      : `Bedside cannot open its storage (${cause.name}); allow this site to keep data, check that the disk has room, then reload.`,
    { cause },
  );
}

let opening: Promise<Database> | undefined;

/** A connection that has closed, or never opened, is tried afresh by the next call. */
export function database(): Promise<Database> {
  const forget = (): void => (opening = undefined);
  return (opening ??= connect(indexedDB, 'bedside', upgradeMain, forget).catch((cause: Error) => {
    forget();
    throw cannotOpen(cause);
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
export async function transact(
  db: Promise<Database>,
  stores: Store[],
  what: string,
  requests: Requests,
): Promise<void> {
  const transaction = (await db).transaction(stores, 'readwrite', { durability: 'strict' });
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

/** Changes what the projects share. */
export function write(what: string, requests: Requests): Promise<void> {
  return transact(database(), COMPUTER_STORES, what, requests);
}
