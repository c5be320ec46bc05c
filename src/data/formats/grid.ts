/** Makes a table of a sheet-like source, whose header is one of its rows. */
import { UserError } from '../../errors.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { isBlank, sampleRows, type Row, type RowSource, type Table, type Warn } from '../table.ts';
import { findHeader, sameCells } from './header.ts';
import { fitRows } from './ragged.ts';

export async function openGrid(
  name: string,
  format: string,
  source: RowSource,
  hints: readonly string[],
): Promise<Table & { headerRow: number }> {
  const sample = await sampleRows(source);
  const found = findHeader(
    sample.map(({ cells }) => cells),
    hints,
  );
  if (!found) {
    throw new UserError(
      `${name} does not seem to have a row of column names; add one above the notes, with "text" over the notes and "label" over any labels.`,
    );
  }
  const { number: headerRow, cells: written } = sample[found.index];
  const titled = found.index > 0;
  // Spreadsheets pad rows with empty cells, and an unnamed column there would hide a shifted row.
  const width = written.findLastIndex((cell) => !isBlank(cell)) + 1;
  if (width > MAX_COLUMNS) {
    throw new UserError(
      `${name} has over ${MAX_COLUMNS.toLocaleString('en')} columns; keep only those that you need, with a row for each note.`,
    );
  }

  // Where a space follows every separator in the header, it is not part of the cells below.
  const spaced = width > 1 && written.slice(1, width).every((cell) => cell.startsWith(' '));

  async function* body(warn: Warn): AsyncGenerator<Row> {
    if (titled) {
      warn(`The column names are in row ${headerRow}; what is above them was left out.`);
    }
    for await (const row of source(warn)) {
      if (row.number <= headerRow) continue;
      // SQL tools underline the column names.
      if (row.number === headerRow + 1 && row.cells.every((cell) => /^ *-{2,} *$/.test(cell)))
        continue;
      if (sameCells(row.cells, written)) warn('Rows that repeat the column names were left out.');
      else yield spaced ? { ...row, cells: row.cells.map((cell) => cell.replace(/^ /, '')) } : row;
    }
  }
  return {
    format,
    headerRow,
    header: written.slice(0, width),
    rows: (warn) => fitRows(body(warn), width, warn),
  };
}
