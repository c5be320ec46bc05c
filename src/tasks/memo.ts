/** Remembers values up to a total size, and forgets the least recently used first. */
export class Memo<Key, Value> {
  private readonly entries = new Map<Key, { value: Value; size: number }>();
  private total = 0;

  constructor(private readonly most: number) {}

  get(key: Key): Value | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  set(key: Key, value: Value, size: number): Value {
    this.total += size - (this.entries.get(key)?.size ?? 0);
    this.entries.set(key, { value, size });
    for (const [oldest, entry] of this.entries) {
      if (this.total <= this.most) break;
      this.entries.delete(oldest);
      this.total -= entry.size;
    }
    return value;
  }
}
