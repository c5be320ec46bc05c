import { IntList } from './int-list.ts';
import type { Encoding } from './tokenizer.ts';

/** An encoding in the making. */
export class TokenList {
  private readonly ids = new IntList();
  private readonly offsets = new IntList();

  get length(): number {
    return this.ids.length;
  }

  push(id: number, start: number, end: number): void {
    this.ids.push(id);
    this.offsets.push(start);
    this.offsets.push(end);
  }

  truncate(length: number): void {
    this.ids.length = length;
    this.offsets.length = 2 * length;
  }

  copy(): Encoding {
    return { ids: this.ids.copy(), offsets: this.offsets.copy() };
  }
}
