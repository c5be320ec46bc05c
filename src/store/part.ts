/** What a feature keeps in a project, declared in the feature's own file. */
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import type { Shelf, ShelfChange, Value } from './shelf.ts';

/** The records of one feature: those of a kind whose keys start with its name. */
abstract class Drawer<T, K extends 'parts' | 'partCaches'> {
  private readonly prefix: string;

  constructor(
    private readonly kind: K,
    readonly name: string,
  ) {
    this.prefix = `${name}/`;
  }

  async get(shelf: Shelf, key = ''): Promise<T | undefined> {
    const stored = await shelf.get(this.kind, this.prefix + key);
    return stored === undefined ? undefined : this.unwrap(stored);
  }

  /** In the order of their keys, as text. @param start of the keys that are wanted */
  async all(shelf: Shelf, start = ''): Promise<[key: string, value: T][]> {
    const records = await shelf.all(this.kind, this.prefix + start);
    return records.map(([key, stored]) => [key.slice(this.prefix.length), this.unwrap(stored)]);
  }

  put(key: string, value: T): ShelfChange {
    return { kind: this.kind, key: this.prefix + key, value: this.wrap(value) } as ShelfChange;
  }

  /** Without a key, every record whose key has this start. */
  remove(key?: string, start = ''): ShelfChange {
    const { kind, prefix } = this;
    const which = key === undefined ? { prefix: prefix + start } : { key: prefix + key };
    return { kind, ...which } as ShelfChange;
  }

  protected abstract wrap(value: T): Value<K>;
  protected abstract unwrap(stored: Value<K>): T;
}

/** The user's work, as JSON. It travels in the project file, so it is checked as it is read. */
export class Part<T> extends Drawer<T, 'parts'> {
  /** @param upgrade gives a value of an earlier version the present shape */
  constructor(
    name: string,
    private readonly version: number,
    private readonly schema: z.ZodType<T>,
    private readonly upgrade: (value: unknown, from: number) => unknown = (value) => value,
  ) {
    super('parts', name);
  }

  protected wrap(value: T): Value<'parts'> {
    return { version: this.version, value };
  }

  protected unwrap({ version, value }: Value<'parts'>): T {
    const subject = `This project’s record of ${this.name}`;
    if (version > this.version) {
      throw new UserError(`${subject} was saved by a newer Bedside; update Bedside to open it.`);
    }
    const present = version < this.version ? this.upgrade(value, version) : value;
    // It is checked but not rebuilt, because zod drops a `__proto__`.
    if (this.schema.safeParse(present).success) return present as T;
    throw new UserError(`${subject} is damaged; open an earlier export of the project.`);
  }
}

/** What can be worked out again. It stays out of the project file; a new shape takes a new name. */
export class Cache<T> extends Drawer<T, 'partCaches'> {
  constructor(name: string) {
    super('partCaches', name);
  }

  protected wrap(value: T): Value<'partCaches'> {
    return { value };
  }

  protected unwrap({ value }: Value<'partCaches'>): T {
    return value as T;
  }
}
