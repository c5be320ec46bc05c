/** CSV and TSV: finds the dialect, and hands the rows to the grid reader. */
import Papa from 'papaparse';
import { readText } from '../decode.ts';
import { isBlank, type DataFile, type Table, type Warn } from '../table.ts';
import { delimitedRows, parseRows, type Dialect } from './delimited-rows.ts';
import { openGrid } from './grid.ts';
import { findHeader } from './header.ts';

/** No note holds a unit separator, so a one-column file keeps its unquoted commas. */
const ONE_COLUMN = '\x1f';
const DELIMITERS = [', ', ',', '\t', ';', '|', ONE_COLUMN];
const HEAD_LENGTH = 1 << 18;
const HEAD_ROWS = 100;

/** Excel's way to declare the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n?|\n)/i;

export function openDelimited(
  file: DataFile,
  head: string,
  hints: readonly string[],
): Promise<Table> {
  const [sepLine = '', declared] = SEP_LINE.exec(head) ?? [];
  const start = head.slice(sepLine.length, HEAD_LENGTH);
  const { linebreak } = Papa.parse(start, { delimiter: ',', preview: 1 }).meta;
  const newline = linebreak === '\r' ? '\r' : '\n';
  const delimiter = declared ?? findDelimiter(start, newline, hints);

  async function* body(warn: Warn): AsyncGenerator<string> {
    let skip = sepLine.length;
    for await (const text of readText(file, warn)) {
      yield text.slice(skip);
      skip = 0;
    }
  }
  return openGrid(
    file.name,
    delimiter === '\t' ? 'tsv' : 'csv',
    (warn) => delimitedRows(file.name, body(warn), { delimiter, newline }, warn),
    hints,
  );
}

/**
 * The delimiter that gives the best header, then the most rows as wide as it. Papa's own guess
 * counts cells alone, and so is misled by a title and by commas in notes.
 */
function findDelimiter(
  text: string,
  newline: Dialect['newline'],
  hints: readonly string[],
): string {
  const trials = DELIMITERS.flatMap((delimiter) => {
    const rows = parseRows(text, { delimiter, newline }, true)
      .rows.map(({ cells }) => cells)
      .filter((cells) => !cells.every(isBlank))
      .slice(0, HEAD_ROWS);
    const header = findHeader(rows, hints);
    if (!header) return [];
    const width = rows[header.index].length;
    if (width === 1 && delimiter !== ONE_COLUMN) return [];
    const regular = rows.slice(header.index).filter((cells) => cells.length === width).length;
    return [{ delimiter, known: header.known, split: Number(width > 1), regular }];
  });
  trials.sort((a, b) => b.known - a.known || b.split - a.split || b.regular - a.regular);
  return trials.at(0)?.delimiter ?? ',';
}
