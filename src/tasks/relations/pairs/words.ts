/** The words and punctuation of a text. */
import type { Range } from '../../../data/annotations/types.ts';
import { countWhile } from '../../../text/code-points.ts';
import { IDENTIFIER } from '../../classify/baseline-terms.ts';
import { findWords, type Word } from '../../classify/words.ts';

export interface Token extends Range {
  /** As written, after a space if there was any. */
  readonly written: string;
  readonly plain: string;
}

export function tokensOf(text: string): Token[] {
  const points = [...text];
  const tokens: Token[] = [];
  const add = ({ start, end, plain }: Omit<Word, 'gap'>): void => {
    const space = start > (tokens.at(-1)?.end ?? -1) ? ' ' : '';
    tokens.push({ start, end, plain, written: space + points.slice(start, end).join('') });
  };
  let at = 0;
  const addMarksUpTo = (end: number): void => {
    for (; at < end; at++) {
      if (/\S/.test(points[at])) add({ start: at, end: at + 1, plain: points[at] });
    }
  };
  for (const word of findWords(text)) {
    addMarksUpTo(word.start);
    add(word);
    at = word.end;
  }
  addMarksUpTo(points.length);
  return tokens;
}

/** The indices of the tokens that a range touches. */
export function tokensIn(tokens: readonly Token[], { start, end }: Range): Range {
  return {
    start: countWhile(tokens.length, (i) => tokens[i].end <= start),
    end: countWhile(tokens.length, (i) => tokens[i].start < end),
  };
}

/** Blanks out what looks like a name, a date or a record number, and keeps every offset. */
export function withoutIdentifiers(text: string): string {
  return text.replace(IDENTIFIER, (found) => ' '.repeat([...found].length));
}
