/**
 * The site's IndexedDB databases as a file, and back. It knows nothing of the app's stores, so it puts
 * back exactly what an earlier version left.
 */
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { Page } from '@playwright/test';
import { openDatabases } from '../../scripts/site-databases.js';

/** What JSON lacks is written as `{ $: type, value }`. */
export async function dumpDatabases(page: Page) {
  const json = await (
    await openDatabases(page)
  ).evaluate(async (databases) => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const base64 = (bytes: Uint8Array) =>
      btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    async function plain(value): Promise<unknown> {
      if (value === undefined) return { $: 'undefined' };
      if (typeof value === 'number' && !isFinite(value)) return { $: 'Number', value: `${value}` };
      if (value === null || typeof value !== 'object') return value;
      if (Array.isArray(value)) return Promise.all(value.map(plain));
      if (value instanceof Blob) {
        const bytes = new Uint8Array(await value.arrayBuffer());
        return { $: 'Blob', type: value.type, value: base64(bytes) };
      }
      const $ = value.constructor.name;
      if (ArrayBuffer.isView(value)) {
        const { buffer, byteOffset, byteLength } = value;
        return { $, value: base64(new Uint8Array(buffer, byteOffset, byteLength)) };
      }
      if ($ === 'Map' || $ === 'Set') return { $, value: await plain([...value]) };
      if ($ !== 'Object') throw new Error(`A dump cannot hold a ${$}.`);
      return Object.fromEntries((await plain(Object.entries(value))) as [string, unknown][]);
    }
    const dumps = databases.map(async ({ db, bucket }) => {
      const stores = {};
      for (const name of db.objectStoreNames) {
        const store = db.transaction(name).objectStore(name);
        const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
        stores[name] = keys.map((key, i) => [key, values[i]]);
      }
      db.close();
      return { bucket, name: db.name, version: db.version, stores };
    });
    return JSON.stringify(await plain(await Promise.all(dumps)));
  });
  return brotliCompressSync(json, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
}

/** @param page At an address of the site that does not start the app. */
export async function loadDatabases(page: Page, dump: Buffer) {
  await page.evaluate(async (json) => {
    const dumps = JSON.parse(json, (_, each) => {
      const { $, type, value } = each ?? {};
      if (!$) return each;
      if ($ === 'undefined') return undefined;
      if ($ === 'Number') return Number(value);
      if ($ === 'Map' || $ === 'Set') return new globalThis[$](value);
      const bytes = Uint8Array.from(atob(value), (character) => character.charCodeAt(0));
      return $ === 'Blob' ? new Blob([bytes], { type }) : new globalThis[$](bytes.buffer);
    });
    // Version 2 had one database, and its dump is not a list.
    for (const { bucket, name = 'bedside', version, stores } of [dumps].flat()) {
      const site = bucket ? await navigator.storageBuckets.open(bucket) : window;
      const request = site.indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const name in stores) {
          const store = request.result.createObjectStore(name);
          for (const [key, value] of stores[name]) store.put(value, key);
        }
      };
      await new Promise((resolve, reject) => {
        request.onsuccess = resolve;
        request.onerror = () => reject(request.error);
      });
      request.result.close();
    }
  }, brotliDecompressSync(dump).toString());
}
