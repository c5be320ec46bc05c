/** What every tokenizer does around its own way with words: added tokens, normalisation, offsets. */
import { AddedTokens, type AddedToken } from './added-tokens.ts';
import { ALPHABET, BLANK } from './byte-words.ts';
import { CLASSES, codePoints, SPACE } from './characters.ts';
import type { IntList } from './int-list.ts';
import { TokenList } from './token-list.ts';
import type { Encoding, SpecialTokens, Tokenizer } from './tokenizer.ts';

/** A normaliser, which remembers where in the original text each character came from. */
export interface Rewriter {
  run(text: Int32Array, start: number, end: number): void;
  /** The result of the last `run`. */
  readonly codes: IntList;
  /** For each of `codes`, its index in the original text. */
  readonly origins: IntList;
}

export interface Trimming {
  /** Leaves a token's spaces out of its offsets. */
  readonly trimOffsets: boolean;
  /** Takes one space at the very start for a prefix, which has no width to trim. */
  readonly trimsAfterPrefix: boolean;
}

export interface PipelineSettings extends SpecialTokens, Trimming {
  /** Indexed by id. */
  readonly tokens: readonly (string | undefined)[];
  readonly added: readonly AddedToken[];
}

/** A token's spelling in the vocabulary or, for an added one, its plain text. */
export interface Piece {
  readonly text: string;
  readonly isAdded: boolean;
}

export abstract class Pipeline<Settings extends PipelineSettings> implements Tokenizer {
  readonly opening: readonly number[];
  readonly closing: readonly number[];
  readonly mask: number | undefined;
  readonly end: number | undefined;
  readonly size: number;
  readonly lowerCase: boolean = false;

  protected readonly tokens = new TokenList();
  private readonly rawTokens: AddedTokens;
  private readonly normalTokens: AddedTokens;
  private readonly addedTexts: ReadonlyMap<number, string>;
  /** Where the stretch in hand starts in the original text. */
  private offset = 0;

  constructor(
    protected readonly settings: Settings,
    private readonly rewriter?: Rewriter,
  ) {
    const { tokens, added } = settings;
    this.opening = settings.opening;
    this.closing = settings.closing;
    this.mask = settings.mask;
    this.end = settings.end;
    this.size = added.reduce((most, { id }) => Math.max(most, id + 1), tokens.length);
    this.addedTexts = new Map(added.map(({ id, content }) => [id, content]));
    this.rawTokens = new AddedTokens(
      added.filter(({ normalized }) => !normalized),
      codePoints,
    );
    this.normalTokens = new AddedTokens(
      added.filter(({ normalized }) => normalized),
      (content) => {
        const codes = codePoints(content);
        return this.rewrite(codes, 0, codes.length).slice();
      },
    );
  }

  encode(text: string): Encoding {
    this.tokens.truncate(0);
    const original = codePoints(text);
    this.rawTokens.split(original, (from, to, rawId) => {
      if (rawId !== undefined) return this.addTrimmed(rawId, original, from, to, from, to);
      const stretch = this.rewrite(original, from, to);
      this.normalTokens.split(stretch, (start, end, id) => {
        if (id === undefined) this.addWords(stretch, start, end);
        else this.addTrimmed(id, stretch, start, end, this.origin(start), this.origin(end - 1) + 1);
      });
    });
    return this.tokens.copy();
  }

  /** An id that the vocabulary lacks is left out: some models have spare rows. */
  decode(ids: ArrayLike<number>): string {
    const pieces = Array.from(ids).flatMap((id): Piece[] => {
      const added = this.addedTexts.get(id);
      const text = added ?? this.settings.tokens[id];
      return text === undefined ? [] : [{ text, isAdded: added !== undefined }];
    });
    return this.join(pieces);
  }

  /** Tokenizes a part of the normalised stretch in hand that has no added token. */
  protected abstract addWords(stretch: Int32Array, from: number, to: number): void;

  protected abstract join(pieces: readonly Piece[]): string;

  /** Where a character of the stretch in hand is in the original text. */
  protected origin(at: number): number {
    return this.rewriter ? this.rewriter.origins.values[at] : this.offset + at;
  }

  /** A token that is spelt from `from` to `to`, and lies from `start` to `end` in the text. */
  protected addTrimmed(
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

  private rewrite(original: Int32Array, from: number, to: number): Int32Array {
    const { rewriter } = this;
    this.offset = from;
    if (!rewriter) return original.subarray(from, to);
    rewriter.run(original, from, to);
    return rewriter.codes.values.subarray(0, rewriter.codes.length);
  }
}

function isSpace(code: number): boolean {
  return code === ALPHABET[BLANK] || (CLASSES[code] & SPACE) !== 0;
}
