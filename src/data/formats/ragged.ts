/** Judges rows that have more or fewer cells than the header. */
import { isBlank, type Row, type Warn } from '../table.ts';

/** The most lines over which one row is thought to be broken. */
const MAX_PIECES = 1000;

/**
 * A short row has either left off its empty last cells, and can be read, or is a piece of a row
 * broken by an unquoted line break. Pieces are known by adding up to one whole row.
 */
export async function* fitRows(
  rows: AsyncIterable<Row>,
  width: number,
  warn: Warn,
): AsyncGenerator<Row> {
  let held: Row[] = [];
  let joinedWidth = 1;
  let first: number | undefined;

  const misfit = (row: Row, cause: string): Row => ({
    ...row,
    problem: `it has ${row.cells.length} ${row.cells.length === 1 ? 'cell' : 'cells'} for ${width} columns, perhaps from ${cause} outside quotation marks`,
  });
  const release = (): Row[] => {
    const released = held.map((row) => {
      // A line with no separator at all is more likely a footer than a note.
      if (joinedWidth === width || row.cells.length === 1) return misfit(row, 'a line break');
      first ??= row.number;
      warn(
        `Some rows have too few cells, row ${first} first; their last cells were read as empty.`,
      );
      return row;
    });
    held = [];
    joinedWidth = 1;
    return released;
  };

  for await (const row of rows) {
    const { length } = row.cells;
    if (length >= width) {
      if (held.length > 0) yield* release();
      yield row.cells.slice(width).every(isBlank) ? row : misfit(row, 'a separator');
      continue;
    }
    if (joinedWidth + length - 1 > width || held.length === MAX_PIECES) yield* release();
    held.push(row);
    joinedWidth += length - 1;
  }
  yield* release();
}
