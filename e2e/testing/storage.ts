import type { Page } from '@playwright/test';

/** Every record of every database of the site, as text, by store. Blobs give their size. */
export function storedRecords(page: Page) {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const found: Record<string, string[]> = {};
    for (const { name } of await indexedDB.databases()) {
      const db = await result(indexedDB.open(name!));
      for (const store of db.objectStoreNames) {
        const records = db.transaction(store).objectStore(store);
        const [keys, values] = await Promise.all([
          result(records.getAllKeys()),
          result(records.getAll()),
        ]);
        found[store] = keys.map((key, i) =>
          JSON.stringify([key, values[i]], (_, each) => (each instanceof Blob ? each.size : each)),
        );
      }
      db.close();
    }
    return found;
  });
}
