/**
 * Storage buckets, which only Chromium has, and only in a secure context. It keeps all of a bucket's
 * databases in one set of files, where deleted records stay readable until the bucket itself goes.
 */
interface Buckets {
  open(name: string, policy: { persisted: boolean }): Promise<{ indexedDB: IDBFactory }>;
  keys(): Promise<string[]>;
  delete(name: string): Promise<void>;
}

export const buckets = (navigator as { storageBuckets?: Buckets }).storageBuckets;

export async function bucketNames(): Promise<string[]> {
  return (await buckets?.keys()) ?? [];
}

/** Makes it if need be. Each opening exempts it from eviction, once the site has that permission. */
export async function openBucket(name: string): Promise<IDBFactory | undefined> {
  return (await buckets?.open(name, { persisted: true }))?.indexedDB;
}
