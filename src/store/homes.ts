/**
 * Each project has a database to itself, in a bucket to itself where there are buckets, so that
 * deleting the project deletes files. One that versions 1 and 2 stored stays in the main database.
 */
import { deleteDB } from 'idb';
import { bucketNames, buckets, openBucket } from './buckets.ts';
import {
  cannotOpen,
  connect,
  database,
  PROJECT_STORES,
  transact,
  type Database,
  type Requests,
} from './database.ts';
import { upgradeHome } from './upgrade.ts';

/** With a project's id, it names both its bucket and its database. */
const PREFIX = 'bedside-project-';

/** Undefined for a project with no home of its own. */
const homes = new Map<string, Promise<Database | undefined>>();

async function databaseNames(): Promise<string[]> {
  return (await indexedDB.databases()).map(({ name = '' }) => name);
}

/** @param locate gives what holds the database of that name, if anything does */
function open(
  id: string,
  locate: (name: string) => Promise<IDBFactory | undefined>,
): Promise<Database | undefined> {
  const forget = (): void => void homes.delete(id);
  const home = locate(PREFIX + id)
    .then((factory) => factory && connect(factory, PREFIX + id, upgradeHome, forget))
    .catch((cause: Error) => {
      forget();
      throw cannotOpen(cause);
    });
  homes.set(id, home);
  return home;
}

async function existing(name: string): Promise<IDBFactory | undefined> {
  if ((await bucketNames()).includes(name)) return openBucket(name);
  return (await databaseNames()).includes(name) ? indexedDB : undefined;
}

export async function makeHome(id: string): Promise<void> {
  await open(id, async (name) => (await openBucket(name)) ?? indexedDB);
}

/** For a deleted project it is the main database, which has none of its records. */
export async function homeOf(id: string): Promise<Database> {
  // It is the main database that tells of a newer Bedside.
  const main = await database();
  return (await (homes.get(id) ?? open(id, existing))) ?? main;
}

export function writeAtHome(id: string, what: string, requests: Requests): Promise<void> {
  return transact(homeOf(id), PROJECT_STORES, what, requests);
}

export async function idsWithHomes(): Promise<string[]> {
  return [...(await bucketNames()), ...(await databaseNames())]
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => name.slice(PREFIX.length));
}

export async function deleteHome(id: string): Promise<void> {
  // Deleting a bucket would abort the transactions under way. This empty one ends after them.
  await homes
    .get(id)
    ?.then((db) => db?.transaction(PROJECT_STORES, 'readwrite').done)
    .catch(() => {});
  await buckets?.delete(PREFIX + id);
  await deleteDB(PREFIX + id);
  homes.delete(id);
}
