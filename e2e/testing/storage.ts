import type { Page } from '@playwright/test';
import { openDatabases } from '../../scripts/site-databases.js';

/** Every record of every database of the site, as text, by store. Blobs give their size. */
export async function storedRecords(page: Page) {
  return (await openDatabases(page)).evaluate(async (databases) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const found: Record<string, string[]> = {};
    for (const { db } of databases) {
      for (const store of db.objectStoreNames) {
        const records = db.transaction(store).objectStore(store);
        const [keys, values] = await Promise.all([
          result(records.getAllKeys()),
          result(records.getAll()),
        ]);
        const texts = keys.map((key, i) =>
          JSON.stringify([key, values[i]], (_, each) => (each instanceof Blob ? each.size : each)),
        );
        found[store] = [...(found[store] ?? []), ...texts];
      }
      db.close();
    }
    return found;
  });
}

/** What the site keeps outside IndexedDB. The service worker's cache gives its addresses. */
export function storedElsewhere(page: Page) {
  return page.evaluate(async () => {
    const cached = [];
    for (const name of await caches.keys()) {
      for (const { url } of await (await caches.open(name)).keys()) cached.push(url);
    }
    return {
      // That one is about the app's own files.
      keys: [localStorage, sessionStorage]
        .flatMap(Object.keys)
        .filter((key) => key !== 'bedside.stocked'),
      buckets: (await navigator.storageBuckets.keys()) as string[],
      cookies: document.cookie,
      files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
      cached: cached.sort(),
    };
  });
}
