/** The node of the empty sequence. No edge leads to it, so it also stands for "no such node". */
export const ROOT = 0;

/** A trie over sequences of integers, in one open-addressed table: 24 to 48 bytes a node. */
export class Trie {
  /** Triples of parent, symbol and child. */
  #slots = new Int32Array(3 * 1024);
  #mask = 1023;
  #nodes = 1;

  /** `ROOT` if there is none. */
  child(node: number, symbol: number): number {
    return this.#slots[this.#find(node, symbol) + 2];
  }

  /** The node of a sequence, made if need be. Nodes are numbered as they are made. */
  insert(symbols: readonly number[]): number {
    let node = ROOT;
    for (const symbol of symbols) {
      if (2 * this.#nodes > this.#mask) this.#grow();
      node = this.child(node, symbol) || this.#link(node, symbol, this.#nodes++);
    }
    return node;
  }

  #find(node: number, symbol: number): number {
    const slots = this.#slots;
    const hash = Math.imul(node, 0x9e3779b1) ^ Math.imul(symbol, 0x85ebca6b);
    for (let slot = hash ^ (hash >>> 15); ; slot++) {
      const at = 3 * (slot & this.#mask);
      if (slots[at + 2] === ROOT || (slots[at] === node && slots[at + 1] === symbol)) return at;
    }
  }

  #link(node: number, symbol: number, child: number): number {
    const at = this.#find(node, symbol);
    this.#slots[at] = node;
    this.#slots[at + 1] = symbol;
    return (this.#slots[at + 2] = child);
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    this.#mask = 2 * this.#mask + 1;
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2] !== ROOT) this.#link(old[at], old[at + 1], old[at + 2]);
    }
  }
}
