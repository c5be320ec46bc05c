/** One project's records. Nothing above this knows whether they are on the disk or in memory. */
import type { Kind, ProjectRecords } from './records.ts';

export type Key<K extends Kind> = ProjectRecords[K]['key'];
export type Value<K extends Kind> = ProjectRecords[K]['value'];

export type Put = {
  [K in Kind]: { kind: K; key: Key<K>; value: Value<K>; prefix?: undefined };
}[Kind];
/** Without a key, every record of the kind, or those whose keys have the prefix. */
export type Delete = {
  [K in Kind]: { kind: K; key?: Key<K>; value?: undefined; prefix?: string };
}[Kind];
export type ShelfChange = Put | Delete;

export interface Shelf {
  get<K extends Kind>(kind: K, key: Key<K>): Promise<Value<K> | undefined>;
  /** In the order of their keys. @param prefix of the keys that are wanted, which are text */
  all<K extends Kind>(kind: K, prefix?: string): Promise<[Key<K>, Value<K>][]>;
  /**
   * Makes all of the changes, in order, or none.
   * @param what names them, for the message when there is no room
   */
  write(changes: readonly ShelfChange[], what?: string): Promise<void>;
}

/** It keeps the very values that it is given, so they must not be changed afterwards. */
export class MemoryShelf implements Shelf {
  private readonly kinds = new Map<Kind, Map<string | number, unknown>>();

  async get<K extends Kind>(kind: K, key: Key<K>): Promise<Value<K> | undefined> {
    return this.of(kind).get(key) as Value<K> | undefined;
  }

  async all<K extends Kind>(kind: K, prefix = ''): Promise<[Key<K>, Value<K>][]> {
    return this.under(kind, prefix).sort(([a], [b]) => (a < b ? -1 : 1)) as [Key<K>, Value<K>][];
  }

  async write(changes: readonly ShelfChange[]): Promise<void> {
    for (const { kind, key, value, prefix = '' } of changes) {
      if (key === undefined) this.under(kind, prefix).forEach(([at]) => this.of(kind).delete(at));
      else if (value === undefined) this.of(kind).delete(key);
      else this.of(kind).set(key, value);
    }
  }

  private under(kind: Kind, prefix: string): [string | number, unknown][] {
    return [...this.of(kind)].filter(([key]) => String(key).startsWith(prefix));
  }

  private of(kind: Kind): Map<string | number, unknown> {
    const records = this.kinds.get(kind) ?? new Map<string | number, unknown>();
    this.kinds.set(kind, records);
    return records;
  }
}
