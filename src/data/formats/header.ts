/**
 * Finds the row of column names, below any title. Names appear in messages and on screen, so a row
 * that might be a note is never taken for them.
 */
import { nameKey, suggestsRole } from '../names.ts';
import { isBlank, ROLES } from '../table.ts';
import { countWords, isSentence, meanWords } from '../words.ts';

type Cells = readonly string[];

export interface Header {
  index: number;
  /** How many of its names are familiar or expected. */
  known: number;
}

const SEARCHED_ROWS = 20;
const MAX_NAME_LENGTH = 120;
const PLAIN_NAME = /^[\p{L}_#][\p{L}\p{M}\p{N}\s_.:#%/()'?-]*$/u;
const MAX_PLAIN_WORDS = 3;
/** Under the wrong separator, a quoted note starts within a cell and runs on into the next rows. */
const OPENS_NOTE = /[,;\t|] ?"[^"]*(?:""[^"]*)*$/;

/** `rows` are the first that are not empty; `hints` are names that the caller expects. */
export function findHeader(rows: readonly Cells[], hints: readonly string[]): Header | undefined {
  const expected = new Set(hints.map(nameKey));
  const widths = rows.map(countFilled);
  const usualWidth = widths.toSorted((a, b) => a - b)[widths.length >> 1];
  let best: Header | undefined;

  for (const [index, cells] of rows.slice(0, SEARCHED_ROWS).entries()) {
    // What follows is the inside of a note, whose headings would pass for names.
    if (rows[index - 1]?.some((cell) => OPENS_NOTE.test(cell))) break;
    const width = widths[index];
    if (width < usualWidth / 2) continue;
    const below = rows.slice(index + 1).filter((row) => !sameCells(row, cells));
    const known = judge(cells, below, expected);
    if (known === undefined) {
      // A full row under a possible header is data, and so is everything after it.
      if (best && width >= usualWidth) break;
    } else if (!best || (known - best.known || width - widths[best.index]) > 0) {
      best = { index, known };
    }
  }
  return best;
}

/** How many of the cells are familiar names, or undefined if the row is not one of names. */
function judge(cells: Cells, below: Cells[], expected: Set<string>): number | undefined {
  if (cells.some((cell) => cell.length > MAX_NAME_LENGTH)) return undefined;
  const columns = cells
    .map((cell, at) => ({ name: cell.trim(), values: below.map((row) => row[at] ?? '') }))
    .filter(({ name }) => name !== '');
  const apart = columns.filter(({ name, values }) => standsApart(name, values));
  const asked = apart.filter(({ name }) => expected.has(nameKey(name)));
  const plain = apart.filter(({ name }) => isPlainName(name));
  const familiar = plain.filter(({ name }) => suggestsRole(name));
  const known = new Set([...asked, ...familiar]).size;

  // "Normal report" and "note" could be data, so alone they settle nothing.
  const certain =
    known > 1 ||
    asked.length > 0 ||
    familiar.some(({ name }) => ROLES.some((role) => role === nameKey(name)));
  const overProse = columns.some(
    ({ name, values }) => meanWords(values) > Math.max(2 * countWords(name), MAX_PLAIN_WORDS),
  );
  const likely = plain.length === columns.length && (known > 0 || overProse);
  const wordy =
    known > 0 && overProse && apart.length === columns.length && !cells.some(isSentence);
  return certain || likely || wordy ? known : undefined;
}

export function sameCells(a: Cells, b: Cells): boolean {
  return a.length === b.length && a.every((cell, at) => cell === b[at]);
}

function countFilled(cells: Cells): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name) && !isSentence(name) && countWords(name) <= MAX_PLAIN_WORDS;
}

/** A name is unlike the values under it, even with digits masked: `n01` is like `n02`. */
function standsApart(name: string, values: readonly string[]): boolean {
  const shape = (text: string): string => text.trim().replace(/\d+/g, '0');
  const own = shape(name);
  return !values.some((value) => value.length <= MAX_NAME_LENGTH && shape(value) === own);
}
