/**
 * A vocabulary as a hash table that is searched with a stretch of code points, so that
 * tokenizing makes no strings. It builds several times faster than a trie and needs no word cache.
 */
const SEED = 0x811c9dc5 | 0;

export class Vocabulary {
  /** Where the piece that `longest` last found ends. */
  end = 0;

  private readonly tokens: readonly (string | undefined)[];
  private readonly prefix: string;
  private readonly prefixHash: number;
  /** Pairs of hash and id + 1, open addressed. */
  private readonly slots: Int32Array;
  private readonly mask: number;
  /** The hash of each length of the stretch in hand, up to that of the longest token. */
  private readonly hashes: Int32Array;

  /** `tokens` is indexed by id. `prefix` marks those that continue a word. */
  constructor(tokens: readonly (string | undefined)[], prefix: string) {
    this.tokens = tokens;
    this.prefix = prefix;
    this.prefixHash = hashOf(prefix);
    this.slots = new Int32Array(2 ** (34 - Math.clz32(tokens.length)));
    this.mask = this.slots.length - 2;
    let longest = 0;
    for (let id = 0; id < tokens.length; id++) {
      const token = tokens[id];
      if (!token) continue;
      const hash = hashOf(token);
      let slot = (hash >>> 8) & this.mask;
      // The last of a repeated token takes the place of the others, as in the reference.
      while (this.slots[slot + 1] !== 0 && tokens[this.slots[slot + 1] - 1] !== token) {
        slot = (slot + 2) & this.mask;
      }
      this.slots[slot] = hash;
      this.slots[slot + 1] = id + 1;
      if (token.length > longest) longest = token.length;
    }
    this.hashes = new Int32Array(longest);
  }

  /** The id of the longest piece that begins at `start` and stops by `limit`, or -1. */
  longest(text: Int32Array, start: number, limit: number, continues: boolean): number {
    const { hashes, slots, mask } = this;
    const most = Math.min(limit - start, hashes.length);
    let hash = continues ? this.prefixHash : SEED;
    for (let i = 0; i < most; i++) hashes[i] = hash = extend(hash, text[start + i]);
    for (let length = most; length > 0; length--) {
      hash = hashes[length - 1];
      for (let slot = (hash >>> 8) & mask; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
        const id = slots[slot + 1] - 1;
        if (slots[slot] === hash && this.spells(id, text, start, start + length, continues)) {
          this.end = start + length;
          return id;
        }
      }
    }
    return -1;
  }

  private spells(
    id: number,
    text: Int32Array,
    at: number,
    end: number,
    continues: boolean,
  ): boolean {
    const token = this.tokens[id] ?? '';
    if (continues && !token.startsWith(this.prefix)) return false;
    let unit = continues ? this.prefix.length : 0;
    for (; at < end; at++) {
      if (token.codePointAt(unit) !== text[at]) return false;
      unit += text[at] > 0xffff ? 2 : 1;
    }
    return unit === token.length;
  }
}

/** FNV-1a's step with the golden ratio: its own multiplier puts short tokens in adjacent slots. */
function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

function hashOf(token: string): number {
  let hash = SEED;
  for (let unit = 0; unit < token.length; unit++) {
    const code = token.codePointAt(unit) ?? 0;
    if (code > 0xffff) unit++;
    hash = extend(hash, code);
  }
  return hash;
}
