/** Makes a table of a sheet-like source, whose header is one of its rows. */
import { UserError } from '../../errors.ts';
import { isBlank, sampleRows, type RowSource, type Table } from '../table.ts';
import { findHeader, sameCells } from './header.ts';

export async function openGrid(
  name: string,
  format: string,
  source: RowSource,
  hints: readonly string[],
): Promise<Table> {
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
  // Spreadsheets pad rows with empty cells, and an unnamed column there would hide a shifted row.
  const width = written.findLastIndex((cell) => !isBlank(cell)) + 1;

  return {
    format,
    header: written.slice(0, width),
    async *rows(warn) {
      if (found.index > 0) {
        warn(`The column names are in row ${headerRow}; what is above them was left out.`);
      }
      for await (const row of source(warn)) {
        if (row.number <= headerRow) continue;
        if (sameCells(row.cells, written)) warn('Rows that repeat the column names were left out.');
        else yield { ...row, problem: misfit(row.cells, width) };
      }
    },
  };
}

/** With too few or too many cells, there is no knowing which column each belongs to. */
function misfit(cells: readonly string[], width: number): string | undefined {
  if (cells.length >= width && cells.slice(width).every(isBlank)) return undefined;
  const cause = cells.length < width ? 'a missing cell or a line break' : 'a separator';
  return `it has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'} for ${width} columns, perhaps from ${cause} outside quotation marks`;
}
