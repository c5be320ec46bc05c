/** BERT's tokenizer: added tokens, then normalisation, then words, then the pieces of each word. */
import { AddedTokens, sizeWith, type AddedToken } from './added-tokens.ts';
import { CLASSES, codePoints, PUNCTUATION, SPACE } from './characters.ts';
import { Normaliser, type NormaliserSettings } from './normaliser.ts';
import { TokenList } from './token-list.ts';
import type { Encoding, Tokenizer } from './tokenizer.ts';
import { Vocabulary } from './vocabulary.ts';

export interface WordPieceSettings extends NormaliserSettings {
  /** Indexed by id. */
  readonly tokens: readonly (string | undefined)[];
  readonly added: readonly AddedToken[];
  /** Marks a piece that continues a word. */
  readonly prefix: string;
  /** A word of more characters is unknown. */
  readonly longestWord: number;
  readonly unknown: number;
  readonly first: number;
  readonly last: number;
}

export class WordPiece implements Tokenizer {
  readonly first: number;
  readonly last: number;
  readonly encloses = true;
  readonly size: number;
  readonly lowerCase: boolean;

  private readonly unknown: number;
  private readonly longestWord: number;
  private readonly vocabulary: Vocabulary;
  private readonly normaliser: Normaliser;
  private readonly rawTokens: AddedTokens;
  private readonly normalTokens: AddedTokens;
  private readonly tokens = new TokenList();

  constructor(settings: WordPieceSettings) {
    const { tokens, added } = settings;
    this.first = settings.first;
    this.last = settings.last;
    this.size = sizeWith(added, tokens.length);
    this.lowerCase = settings.lowerCase;
    this.unknown = settings.unknown;
    this.longestWord = settings.longestWord;
    this.vocabulary = new Vocabulary(tokens, settings.prefix);
    this.normaliser = new Normaliser(settings);
    this.rawTokens = new AddedTokens(
      added.filter((token) => !token.normalized),
      codePoints,
    );
    this.normalTokens = new AddedTokens(
      added.filter((token) => token.normalized),
      (content) => {
        const codes = codePoints(content);
        this.normaliser.run(codes, 0, codes.length);
        return this.normaliser.codes.copy();
      },
    );
  }

  encode(text: string): Encoding {
    this.tokens.truncate(0);
    const original = codePoints(text);
    this.rawTokens.split(original, (start, end, id) => {
      if (id === undefined) this.addStretch(original, start, end);
      else this.tokens.push(id, start, end);
    });
    return this.tokens.copy();
  }

  private addStretch(original: Int32Array, from: number, to: number): void {
    this.normaliser.run(original, from, to);
    const { values, length } = this.normaliser.codes;
    const text = values.subarray(0, length);
    this.normalTokens.split(text, (start, end, id) => {
      if (id === undefined) this.addWords(text, start, end);
      else this.addNormalised(id, start, end);
    });
  }

  /** Spaces part words, and each punctuation mark is a word by itself. */
  private addWords(text: Int32Array, from: number, to: number): void {
    let start = from;
    for (let at = from; at < to; at++) {
      const flags = CLASSES[text[at]];
      if (!(flags & (SPACE | PUNCTUATION))) continue;
      this.addWord(text, start, at);
      if (flags & PUNCTUATION) this.addWord(text, at, at + 1);
      start = at + 1;
    }
    this.addWord(text, start, to);
  }

  /** A word with any part that the vocabulary cannot spell is unknown as a whole. */
  private addWord(text: Int32Array, start: number, end: number): void {
    const count = this.tokens.length;
    const tooLong = end - start > this.longestWord;
    for (let at = start; at < end; at = this.vocabulary.end) {
      const id = tooLong ? -1 : this.vocabulary.longest(text, at, end, at > start);
      if (id < 0) {
        this.tokens.truncate(count);
        return this.addNormalised(this.unknown, start, end);
      }
      this.addNormalised(id, at, this.vocabulary.end);
    }
  }

  private addNormalised(id: number, start: number, end: number): void {
    const origins = this.normaliser.origins.values;
    this.tokens.push(id, origins[start], origins[end - 1] + 1);
  }
}
