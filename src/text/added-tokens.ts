import { CLASSES, SPACE } from './characters.ts';

/** A token that is matched whole before the text is split into words, such as [MASK]. */
export interface AddedToken {
  readonly id: number;
  readonly content: string;
  /** Matched after normalisation rather than before. */
  readonly normalized: boolean;
  readonly single_word: boolean;
  /** Takes in the spaces on its left. */
  readonly lstrip: boolean;
  readonly rstrip: boolean;
}

interface Pattern {
  readonly token: AddedToken;
  readonly codes: Int32Array;
}

const BUCKETS = 256;
const WORD_CHARACTER = /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u;

/** Finds added tokens: the leftmost, and of those the longest. */
export class AddedTokens {
  /** By the low bits of the first character, longest first. */
  private readonly buckets = new Array<Pattern[] | undefined>(BUCKETS).fill(undefined);

  constructor(tokens: readonly AddedToken[], spell: (content: string) => Int32Array) {
    const patterns = tokens
      .map((token) => ({ token, codes: spell(token.content) }))
      .filter(({ codes }) => codes.length > 0)
      .sort((a, b) => b.codes.length - a.codes.length);
    for (const pattern of patterns) (this.buckets[pattern.codes[0] % BUCKETS] ??= []).push(pattern);
  }

  /** Visits the tokens, and with no id the stretches between them, in order. */
  split(text: Int32Array, visit: (start: number, end: number, id?: number) => void): void {
    let done = 0;
    for (let at = 0; at < text.length; at++) {
      const bucket = this.buckets[text[at] % BUCKETS];
      const match = bucket && firstMatch(bucket, text, at);
      if (!match) continue;
      const { token } = match;
      let start = at;
      let end = at + match.codes.length;
      at = end - 1;
      if (token.single_word && (isInWord(text, start - 1) || isInWord(text, end))) continue;
      while (token.lstrip && start > done && CLASSES[text[start - 1]] & SPACE) start--;
      while (token.rstrip && end < text.length && CLASSES[text[end]] & SPACE) end++;
      if (done < start) visit(done, start);
      visit(start, end, token.id);
      done = end;
    }
    if (done < text.length) visit(done, text.length);
  }
}

function firstMatch(patterns: Pattern[], text: Int32Array, at: number): Pattern | undefined {
  return patterns.find(({ codes }) => codes.every((code, i) => text[at + i] === code));
}

function isInWord(text: Int32Array, at: number): boolean {
  return at >= 0 && at < text.length && WORD_CHARACTER.test(String.fromCodePoint(text[at]));
}
