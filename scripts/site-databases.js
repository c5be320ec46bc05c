/**
 * For tests and benchmarks that look behind the app: every database of the page's site, open and
 * the main one first, with the bucket that holds it. They close by themselves for a deletion or an upgrade.
 * @param {import('@playwright/test').Page} page
 * @returns {Promise<import('@playwright/test').JSHandle<{ db: IDBDatabase, bucket?: string }[]>>}
 */
export function openDatabases(page) {
  return page.evaluateHandle(async () => {
    const buckets = Reflect.get(navigator, 'storageBuckets');
    const found = [];
    for (const bucket of [undefined, ...((await buckets?.keys()) ?? [])]) {
      const factory = bucket ? (await buckets.open(bucket)).indexedDB : indexedDB;
      for (const { name } of await factory.databases()) {
        const request = factory.open(name);
        await new Promise((resolve, reject) => {
          request.onsuccess = resolve;
          request.onerror = () => reject(request.error);
        });
        request.result.onversionchange = () => request.result.close();
        found.push({ db: request.result, bucket });
      }
    }
    return found;
  });
}
