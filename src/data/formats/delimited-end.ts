/** Looks at the end of a large CSV file first, so that a cut is found without reading up to it. */
import { UserError } from '../../errors.ts';
import { readEnd } from '../decode.ts';
import { isBlank, type DataFile } from '../table.ts';
import { parseRows, type Dialect } from './delimited-rows.ts';

/** A smaller file is soon read through, and its refusal can then name the row. */
const LARGE_BYTES = 1 << 23;
/** Enough to reach back past the start of all but the very longest notes. */
const END_BYTES = 1 << 21;

/**
 * After a line end, a parser is either at the start of a row or inside a quoted cell. The file is
 * refused only if it ends badly from both, so this is a proof and not a guess.
 */
export async function refuseIfCutOff({ name, blob }: DataFile, dialect: Dialect): Promise<void> {
  if (blob.size <= LARGE_BYTES) return;
  const { text, broken } = await readEnd(blob, END_BYTES);
  const start = text.indexOf(dialect.newline);
  if (start < 0) return;
  const lines = text.slice(start);
  if (broken || (endsMidRow(lines, dialect) && endsMidRow(`"${lines}`, dialect))) {
    throw new UserError(
      `${name} ends in the middle of a row or inside a quotation, so it seems cut off; export it again, or mend its last row.`,
    );
  }
}

function endsMidRow(text: string, dialect: Dialect): boolean {
  const { rows, rest } = parseRows(text, dialect, false);
  if (isBlank(rest)) return false;
  const [last] = parseRows(rest + dialect.newline, dialect, true).rows;
  if (last.quotes === 'unclosed') return true;
  const before = rows.findLast(({ cells }) => !cells.every(isBlank));
  return !last.cells.every(isBlank) && last.cells.length < (before?.cells.length ?? 0);
}
