import type { Page } from '@playwright/test';

/**
 * Stands in for an earlier visit, on which the processor was timed. Otherwise Train's estimate times
 * it in every test, on every core. A test that opens Train by itself still has it timed.
 */
export function rememberSpeeds(page: Page) {
  return page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    if ((await indexedDB.databases()).length === 0) return;
    const db = await done(indexedDB.open('bedside'));
    const memo = db.transaction('memo', 'readwrite').objectStore('memo');
    const known = await done(memo.getAllKeys());
    for (const threads of ['1 thread', '2 threads', `${navigator.hardwareConcurrency} threads`]) {
      for (const precision of ['f32', 'int8']) {
        const key = `speed of CPU, ${threads} in ${precision}`;
        if (!known.includes(key)) memo.put('3e10', key);
      }
    }
    db.close();
  });
}
