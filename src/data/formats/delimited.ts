/** CSV and TSV: finds the dialect, and hands the rows to the grid reader. */
import Papa from 'papaparse';
import { readText } from '../decode.ts';
import { nameKey } from '../names.ts';
import { isBlank, type DataFile, type Table, type Warn } from '../table.ts';
import { countDelimited } from './count-rows.ts';
import { refuseIfCutOff } from './delimited-end.ts';
import { delimitedRows, parseRows, type Dialect } from './delimited-rows.ts';
import { openGrid } from './grid.ts';
import { findHeader } from './header.ts';

/** No note holds a unit separator, so a one-column file keeps its unquoted commas. */
const ONE_COLUMN = '\x1f';
const DELIMITERS = [', ', ',', '\t', ';', '|', ONE_COLUMN];
const HEAD_LENGTH = 1 << 18;
const HEAD_ROWS = 100;
/** Of a table's rows, leaving room for a title. A letter with a small table in it has fewer. */
const REGULAR_SHARE = 0.6;

/** Excel's way to declare the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i;

export async function openDelimited(
  file: DataFile,
  head: string,
  hints: readonly string[],
): Promise<Table> {
  const [sepLine = '', declared] = SEP_LINE.exec(head) ?? [];
  const start = head.slice(sepLine.length, HEAD_LENGTH);
  const delimiter = declared ?? bestTrial(start, hints)?.delimiter ?? soundDelimiter(start);
  const dialect = dialectOf(start, delimiter);
  await refuseIfCutOff(file, dialect);

  async function* body(warn: Warn): AsyncGenerator<string> {
    let skip = sepLine.length;
    for await (const text of readText(file, warn)) {
      yield text.slice(skip);
      skip = 0;
    }
  }
  const { headerRow, ...table } = await openGrid(
    file.name,
    delimiter === '\t' ? 'tsv' : 'csv',
    (warn) => delimitedRows(file.name, body(warn), dialect, warn),
    hints,
  );
  const { header } = table;
  return {
    ...table,
    countNotes(index, enough) {
      const layout = { width: header.length, index, name: header[index], headerRow };
      return countDelimited(file.blob, dialect, layout, enough);
    },
  };
}

/** Whether text that might be a note is a table. A note's heading can pass for a column's name. */
export function isDelimited(head: string, hints: readonly string[]): boolean {
  if (SEP_LINE.test(head)) return true;
  const start = head.slice(0, HEAD_LENGTH);
  const trial = bestTrial(start, hints);
  const expected = ['text', ...hints].map(nameKey);
  if (trial?.names.some((name) => expected.includes(nameKey(name)))) return true;
  const rows = headRows(start, '\t');
  const tabbed =
    rows.length > 1 && rows.every((cells) => cells.length > 1 && cells.length === rows[0].length);
  if (tabbed || !trial?.split || trial.regular < 2) return tabbed;
  return trial.known > 0 && trial.regular >= REGULAR_SHARE * trial.rows;
}

/** For a file with no column names, so that it is refused for that and not for its quotation marks. */
function soundDelimiter(text: string): string {
  const strays = (delimiter: string): number =>
    parseRows(text, dialectOf(text, delimiter), true).rows.filter(({ quotes }) => quotes).length;
  return [',', '\t', ';', '|'].reduce((best, next) => (strays(next) < strays(best) ? next : best));
}

function findNewline(text: string): Dialect['newline'] {
  return Papa.parse(text, { delimiter: ',', preview: 1 }).meta.linebreak === '\r' ? '\r' : '\n';
}

/** Backslashes are taken for escapes only where that mends quotation marks that are otherwise stray. */
function dialectOf(text: string, delimiter: string): Dialect {
  const usual = { delimiter, newline: findNewline(text) };
  if (!text.includes('\\"')) return usual;
  const escaped = { ...usual, backslashes: true };
  // The head of a longer file may stop inside a cell.
  const whole = text.length < HEAD_LENGTH - 32;
  const isSound = (dialect: Dialect): boolean =>
    parseRows(text + usual.newline, dialect, whole).rows.every(({ quotes }) => !quotes);
  return !isSound(usual) && isSound(escaped) ? escaped : usual;
}

function headRows(text: string, delimiter: string): string[][] {
  return parseRows(text, dialectOf(text, delimiter), true)
    .rows.map(({ cells }) => cells)
    .filter((cells) => !cells.every(isBlank))
    .slice(0, HEAD_ROWS);
}

interface Trial {
  delimiter: string;
  names: string[];
  known: number;
  /** 1 if there are several columns. */
  split: number;
  /** How many rows are as wide as the header, of how many. */
  regular: number;
  rows: number;
}

/**
 * The delimiter that gives the best header, then the most rows as wide as it. Papa's own guess
 * counts cells alone, and so is misled by a title and by commas in notes.
 */
function bestTrial(text: string, hints: readonly string[]): Trial | undefined {
  const trials = DELIMITERS.flatMap((delimiter) => {
    const rows = headRows(text, delimiter);
    const header = findHeader(rows, hints);
    if (!header) return [];
    const names = rows[header.index];
    const width = names.length;
    if (width === 1 && delimiter !== ONE_COLUMN) return [];
    // A comma before a quotation mark, left inside a cell, is a boundary that ", " has missed.
    const fits = (cells: string[]): boolean =>
      cells.length === width &&
      !(delimiter === ', ' && cells.some((cell) => /^[^"]*,"/.test(cell)));
    const regular = rows.slice(header.index).filter(fits).length;
    return [
      {
        delimiter,
        names,
        known: header.known,
        split: Number(width > 1),
        regular,
        rows: rows.length,
      },
    ];
  });
  trials.sort((a, b) => b.known - a.known || b.split - a.split || b.regular - a.regular);
  return trials.at(0);
}
