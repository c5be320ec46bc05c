/** The tokenizer of RoBERTa and GPT-2: added tokens, then words, then byte pairs in each word. */
import { AddedTokens, sizeWith, type AddedToken } from './added-tokens.ts';
import { ALPHABET, BLANK, wordEnd } from './byte-words.ts';
import { CLASSES, codePoints, SPACE } from './characters.ts';
import { IntList } from './int-list.ts';
import { Merges } from './merges.ts';
import { TokenList } from './token-list.ts';
import type { Encoding, Tokenizer } from './tokenizer.ts';
import { Vocabulary } from './vocabulary.ts';

export interface BytePairSettings extends Pick<Tokenizer, 'first' | 'last' | 'encloses'> {
  /** Indexed by id. */
  readonly tokens: readonly (string | undefined)[];
  readonly added: readonly AddedToken[];
  /** As `Merges` takes them. */
  readonly rules: Int32Array;
  /** For a byte that the vocabulary lacks. Without it, such a byte is left out. */
  readonly unknown: number | undefined;
  /** Puts a space before a text, so that its first word is spelt like any other. */
  readonly prefixSpace: boolean;
  /** Leaves a token's spaces out of its offsets. */
  readonly trimOffsets: boolean;
  /** Takes one space at the very start for the prefix, which has no width to trim. */
  readonly trimsAfterPrefix: boolean;
}

const utf8 = new TextEncoder();

export class BytePairs implements Tokenizer {
  readonly first: number;
  readonly last: number;
  readonly encloses: boolean;
  readonly size: number;
  readonly lowerCase = false;

  private readonly settings: BytePairSettings;
  private readonly vocabulary: Vocabulary;
  private readonly merges: Merges;
  private readonly rawTokens: AddedTokens;
  private readonly normalTokens: AddedTokens;
  /** By a byte's character in `ALPHABET`, or -1. */
  private readonly byteIds: Int32Array;
  /** By id: merging has been seen to make this token of its own bytes, so it need not run again. */
  private readonly whole: Uint8Array;
  /** The word in hand, in `ALPHABET`, and where in the text each of its bytes came from. */
  private readonly word = new IntList();
  private readonly origins = new IntList();
  private readonly tokens = new TokenList();

  constructor(settings: BytePairSettings) {
    const { tokens, added, unknown = -1 } = settings;
    this.settings = settings;
    this.first = settings.first;
    this.last = settings.last;
    this.encloses = settings.encloses;
    this.size = sizeWith(added, tokens.length);
    this.vocabulary = new Vocabulary(tokens, '');
    this.merges = new Merges(settings.rules);
    this.whole = new Uint8Array(tokens.length);
    [this.rawTokens, this.normalTokens] = [false, true].map((normalized) => {
      const own = added.filter((token) => token.normalized === normalized);
      return new AddedTokens(own, codePoints);
    });
    this.byteIds = new Int32Array(Math.max(...ALPHABET) + 1);
    ALPHABET.forEach((letter, byte) => {
      const id = this.vocabulary.longest(ALPHABET, byte, byte + 1, false);
      this.byteIds[letter] = id < 0 ? unknown : id;
    });
  }

  encode(text: string): Encoding {
    this.tokens.truncate(0);
    const original = codePoints(text);
    const visit = (start: number, end: number, id?: number): void => {
      if (id === undefined) this.addWords(original.subarray(start, end), start);
      else this.add(id, original, start, end, start, end);
    };
    this.rawTokens.split(original, (from, to, rawId) => {
      if (rawId !== undefined) return visit(from, to, rawId);
      this.normalTokens.split(original.subarray(from, to), (start, end, id) =>
        visit(from + start, from + end, id),
      );
    });
    return this.tokens.copy();
  }

  /** @param offset Where `stretch` starts in the text. */
  private addWords(stretch: Int32Array, offset: number): void {
    const prefix = this.settings.prefixSpace && stretch[0] !== BLANK ? 1 : 0;
    const text = prefix ? afterBlank(stretch) : stretch;
    for (let at = 0; at < text.length;) {
      this.word.length = this.origins.length = 0;
      for (const end = wordEnd(text, at); at < end; at++) {
        const origin = offset + Math.max(0, at - prefix);
        if (text[at] < 0x80) this.addByte(text[at], origin);
        else for (const byte of bytesOf(text[at])) this.addByte(byte, origin);
      }
      this.addWord();
    }
  }

  private addByte(byte: number, origin: number): void {
    if (this.byteIds[ALPHABET[byte]] < 0) return;
    this.word.push(ALPHABET[byte]);
    this.origins.push(origin);
  }

  private addWord(): void {
    const { values: word, length } = this.word;
    const id = this.vocabulary.longest(word, 0, length, false);
    const isListed = id >= 0 && this.vocabulary.end === length;
    if (isListed && this.whole[id]) return this.addPiece(id, 0, length);

    const { ids, next } = this.merges;
    ids.length = 0;
    for (let at = 0; at < length; at++) ids.push(this.byteIds[word[at]]);
    this.merges.join();
    for (let at = 0; at < length; at = next.values[at]) {
      this.addPiece(ids.values[at], at, next.values[at]);
    }
    if (isListed && ids.values[0] === id) this.whole[id] = 1;
  }

  private addPiece(id: number, from: number, to: number): void {
    const origins = this.origins.values;
    this.add(id, this.word.values, from, to, origins[from], origins[to - 1] + 1);
  }

  /** A token that is spelt from `from` to `to`, and lies from `start` to `end` in the text. */
  private add(
    id: number,
    spelling: Int32Array,
    from: number,
    to: number,
    start: number,
    end: number,
  ): void {
    if (this.settings.trimOffsets) {
      let [leading, trailing] = [0, 0];
      while (leading < to - from && isSpace(spelling[from + leading])) leading++;
      while (trailing < to - from && isSpace(spelling[to - 1 - trailing])) trailing++;
      const isFirst = start === 0 || this.tokens.length === 0;
      if (this.settings.trimsAfterPrefix && isFirst && leading === 1) leading = 0;
      start = Math.min(start + leading, end);
      if (end >= trailing) end = Math.max(end - trailing, start);
    }
    this.tokens.push(id, start, end);
  }
}

function isSpace(code: number): boolean {
  return code === ALPHABET[BLANK] || (CLASSES[code] & SPACE) !== 0;
}

function bytesOf(code: number): Uint8Array {
  return utf8.encode(String.fromCodePoint(code));
}

function afterBlank(text: Int32Array): Int32Array {
  const longer = new Int32Array(text.length + 1).fill(BLANK, 0, 1);
  longer.set(text, 1);
  return longer;
}
