/**
 * A project's records in IndexedDB. Any number of tabs may read them. Once one has written, the
 * copies that the others hold are out of date, and each of their writes is refused inside its own
 * transaction, which needs no Web Lock.
 */
import { UserError } from '../errors.ts';
import { StorageFullError, under, type Change } from './database.ts';
import { homeOf, writeAtHome } from './homes.ts';
import { randomId } from './random-id.ts';
import { CACHES, type Kind } from './records.ts';
import type { Key, Shelf, ShelfChange, Value } from './shelf.ts';

function rangeOf(project: string, kind: Kind, prefix?: string): IDBKeyRange {
  if (!prefix) return under(project, kind);
  // The first text that sorts after all those with the prefix.
  const next = prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1);
  return IDBKeyRange.bound([project, kind, prefix], [project, kind, next], false, true);
}

export function applyChanges(
  transaction: Change,
  project: string,
  changes: readonly ShelfChange[],
): Promise<unknown>[] {
  const records = transaction.objectStore('records');
  return changes.map(({ kind, key, value, prefix }) => {
    if (key === undefined) return records.delete(rangeOf(project, kind, prefix));
    if (value === undefined) return records.delete([project, kind, key]);
    return records.put(value, [project, kind, key]);
  });
}

export class StoredShelf implements Shelf {
  private readonly writer = randomId();
  private readonly revisionAtOpening: Promise<number | undefined>;

  /** @param written hears of each write that puts other tabs' copies out of date */
  constructor(
    private readonly project: string,
    private readonly written: () => void,
  ) {
    this.revisionAtOpening = homeOf(project).then(
      async (db) => (await db.get('projects', project))?.revision,
    );
  }

  async get<K extends Kind>(kind: K, key: Key<K>): Promise<Value<K> | undefined> {
    const value = await (await homeOf(this.project)).get('records', [this.project, kind, key]);
    return value as Value<K> | undefined;
  }

  async all<K extends Kind>(kind: K, prefix?: string): Promise<[Key<K>, Value<K>][]> {
    const { store } = (await homeOf(this.project)).transaction('records');
    const range = rangeOf(this.project, kind, prefix);
    const [keys, values] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    return keys.map(([, , key], i) => [key as Key<K>, values[i] as Value<K>]);
  }

  async write(changes: readonly ShelfChange[], what = 'this change'): Promise<void> {
    const opened = await this.revisionAtOpening;
    // A tab that is only looked at may fill a cache, and must not displace the one in use.
    const counts = changes.some(({ kind }) => CACHES.every((cache) => cache !== kind));
    const requests = async (transaction: Change, stamps = counts): Promise<Promise<unknown>[]> => {
      const heads = transaction.objectStore('projects');
      const head = await heads.get(this.project);
      if (!head) {
        throw new UserError(
          'This project has been deleted, or the browser has erased it to make room; to keep its labels, use “Download the notes” under Data before you close this tab.',
        );
      }
      if (head.writer !== this.writer && head.revision !== opened) {
        throw new UserError(
          'This was not saved, because another tab has changed the project; reload to continue here.',
        );
      }
      const made = applyChanges(transaction, this.project, changes);
      const next = { writer: this.writer, revision: head.revision + 1, changed: Date.now() };
      return stamps ? [...made, heads.put({ ...head, ...next }, this.project)] : made;
    };
    await writeAtHome(this.project, what, requests).catch((error: unknown) => {
      const onlyDeletes = changes.every(({ value }) => value === undefined);
      if (!(error instanceof StorageFullError && onlyDeletes)) throw error;
      // Deleting is how room is made, so it must not need any for the new revision.
      return writeAtHome(this.project, what, (transaction) => requests(transaction, false));
    });
    if (counts) this.written();
  }
}
