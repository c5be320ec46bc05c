/**
 * Byte-pair encoding proper: joins neighbouring pieces of a word, the earliest rule first and then
 * the leftmost place. Candidates wait in a heap, so a word of n bytes takes n log n steps.
 */
import { IntList } from './int-list.ts';

/** The id of a piece that has been joined to the one on its left. */
const JOINED = -1;
/** A candidate is `rank * PLACES + place`, so that one comparison orders by both. */
const PLACES = 2 ** 30;

export class Merges {
  /** The word in hand, by byte or character. After `join`, each piece has its id at the place of its first. */
  readonly ids = new IntList();
  /** For a piece's place, that of the next piece. */
  readonly next = new IntList();

  private readonly previous = new IntList();
  private readonly rules: Int32Array;
  /** Rank + 1, open addressed by the pair of ids. */
  private readonly slots: Int32Array;
  private readonly shift: number;
  private readonly heap: number[] = [];

  /** @param rules By rank, three ids each: left, right, and the two joined. */
  constructor(rules: Int32Array) {
    this.rules = rules;
    const count = rules.length / 3;
    this.shift = Math.clz32(count) - 2;
    this.slots = new Int32Array(2 ** (32 - this.shift));
    // The last of a repeated rule stands, as in the reference.
    for (let rank = 0; rank < count; rank++) {
      this.slots[this.slotOf(rules[3 * rank], rules[3 * rank + 1])] = rank + 1;
    }
  }

  join(): void {
    const { length, values: ids } = this.ids;
    this.next.length = this.previous.length = 0;
    for (let at = 0; at < length; at++) {
      this.next.push(at + 1);
      this.previous.push(at - 1);
      if (at > 0) this.offer(at - 1);
    }
    const [next, previous] = [this.next.values, this.previous.values];
    while (this.heap.length > 0) {
      const candidate = this.takeLeast();
      const rank = Math.floor(candidate / PLACES);
      const at = candidate - rank * PLACES;
      const right = next[at];
      const stale =
        right === length ||
        ids[at] !== this.rules[3 * rank] ||
        ids[right] !== this.rules[3 * rank + 1];
      if (stale) continue;
      ids[at] = this.rules[3 * rank + 2];
      ids[right] = JOINED;
      next[at] = next[right];
      if (at > 0) this.offer(previous[at]);
      if (next[at] === length) continue;
      previous[next[at]] = at;
      this.offer(at);
    }
  }

  /** The pair's slot, or the free one where it would go. */
  private slotOf(left: number, right: number): number {
    const { slots, rules } = this;
    let slot = Math.imul(Math.imul(left, 0x85ebca6b) ^ right, 0x9e3779b1) >>> this.shift;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const rule = 3 * (slots[slot] - 1);
      if (rules[rule] === left && rules[rule + 1] === right) break;
    }
    return slot;
  }

  /** Queues the piece at `at` and the next, if a rule joins them. */
  private offer(at: number): void {
    const { heap } = this;
    const ids = this.ids.values;
    const rank = this.slots[this.slotOf(ids[at], ids[this.next.values[at]])] - 1;
    if (rank < 0) return;
    const candidate = rank * PLACES + at;
    let child = heap.length;
    for (let parent; child > 0 && heap[(parent = (child - 1) >> 1)] > candidate; child = parent) {
      heap[child] = heap[parent];
    }
    heap[child] = candidate;
  }

  private takeLeast(): number {
    const { heap } = this;
    const least = heap[0];
    const last = heap[heap.length - 1];
    let parent = 0;
    for (let child = 1; child < heap.length; child = 2 * parent + 1) {
      if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
      if (last <= heap[child]) break;
      heap[parent] = heap[child];
      parent = child;
    }
    heap[parent] = last;
    heap.pop();
    return least;
  }
}
