import { openDB, type DBSchema, type IDBPDatabase } from 'idb';

interface Schema extends DBSchema {
  memo: { key: string; value: string };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('bedside', 1, {
    upgrade: (db) => void db.createObjectStore('memo'),
  }));
}
