/** Splits delimited text into rows as it arrives, holding only the row that is not yet whole. */
import Papa from 'papaparse';
import { UserError } from '../../errors.ts';
import { MAX_NOTE_LENGTH, MAX_ROW_LENGTH } from '../limits.ts';
import { isBlank, type Row, type Warn } from '../table.ts';
import { unguardFormula } from './formulas.ts';

export interface Dialect {
  delimiter: string;
  /** `\n` also reads `\r\n`, and a file that mixes the two. */
  newline: '\n' | '\r';
  /** A quotation mark in a cell is written `\"`, as MySQL and Spark do, rather than doubled. */
  backslashes?: boolean;
}

/** A noncharacter, which hides an escaped quotation mark from Papa: it misreads `\\"`. */
const HIDDEN_QUOTE = '\ufdd0';

function hideEscapedQuotes(text: string): string {
  return text.replace(/\\[\\"]/g, (pair) => (pair[1] === '"' ? `\\${HIDDEN_QUOTE}` : pair));
}

function unescape(cell: string): string {
  return cell.replace(/\\[\\\ufdd0]/g, (pair) => (pair[1] === HIDDEN_QUOTE ? '"' : '\\'));
}

export interface ParsedRow {
  cells: string[];
  /** A quoted cell holds a lone quotation mark, or never ends. */
  quotes?: 'stray' | 'unclosed';
}

/**
 * The whole rows of `text`, and what is left of it. This drives Papa's core parser because its
 * streamers need Node's streams or a FileReader, and put no bound on a row.
 */
export function parseRows(
  written: string,
  { backslashes, ...dialect }: Dialect,
  final: boolean,
): { rows: ParsedRow[]; rest: string } {
  const text = backslashes ? hideEscapedQuotes(written) : written;
  const rows: ParsedRow[] = [];
  let cursor = 0;
  const step = ({ data, errors, meta }: Papa.ParseStepResult<string[][]>): void => {
    const [cells] = data;
    const last = cells[cells.length - 1];
    // An unquoted last cell still has the first half of its CRLF.
    if (last.endsWith('\r') && text.endsWith(`${last}\n`, meta.cursor)) {
      cells[cells.length - 1] = last.slice(0, -1);
    }
    const unclosed = errors.some(({ code }) => code === 'MissingQuotes');
    const quotes = unclosed ? 'unclosed' : errors.length > 0 ? 'stray' : undefined;
    rows.push({ cells: (backslashes ? cells.map(unescape) : cells).map(unguardFormula), quotes });
    cursor = meta.cursor;
  };
  new Papa.Parser({ ...dialect, step }).parse(text, 0, !final);
  return { rows, rest: written.slice(cursor) };
}

/** Leaves out empty rows, but counts them, so that numbers match a spreadsheet's. */
export async function* delimitedRows(
  name: string,
  chunks: AsyncIterable<string>,
  dialect: Dialect,
  warn: Warn,
): AsyncGenerator<Row> {
  let number = 0;
  let pending = '';
  let width = 0;
  let firstStray: number | undefined;

  function* take(text: string, final: boolean): Generator<Row> {
    const { rows, rest } = parseRows(text, dialect, final);
    pending = rest;
    for (const { cells, quotes } of rows) {
      number++;
      if (quotes === 'unclosed') {
        throw new UserError(
          `Row ${number} of ${name} opens a quotation mark that is never closed; mend that row, or export the file again if it is cut off.`,
        );
      }
      // Across a line end, a stray mark may have joined several rows into one.
      if (quotes && cells.some((cell) => cell.includes(dialect.newline))) {
        throw new UserError(
          `Row ${number} of ${name} has a stray quotation mark, so it is unclear where the row ends; put the cell in quotation marks and double those inside it.`,
        );
      }
      if (cells.every(isBlank)) continue;
      if (final && cells.length < width) {
        throw new UserError(
          `${name} ends in the middle of row ${number}, so it seems cut off; export it again, or remove that row.`,
        );
      }
      if (quotes) {
        firstStray ??= number;
        warn(`Stray quotation marks were kept as text, first in row ${firstStray}.`);
      }
      width = cells.length;
      yield { number, cells };
    }
  }

  for await (const chunk of chunks) {
    yield* take(pending + chunk, false);
    if (pending.length > MAX_ROW_LENGTH) {
      throw new UserError(
        `Row ${number + 1} of ${name} runs far past the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters a note; split the note, or look there for a quotation mark that is not closed.`,
      );
    }
  }
  // What is left has no line end of its own. Papa needs one to allow spaces after a closing quote.
  if (!isBlank(pending)) yield* take(pending + dialect.newline, true);
}
