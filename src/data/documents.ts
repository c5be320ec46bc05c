/** Turns rows into documents, and accounts for every row that does not become one. */
import { UserError } from '../errors.ts';
import type { Choice, Column } from './columns.ts';
import type { Document } from './document.ts';
import { labelSpeller } from './labels.ts';
import { isTooLong, MAX_NOTE_LENGTH } from './limits.ts';
import { isBlank, type Row, type Table, type Warn } from './table.ts';

export interface SkippedRow {
  /** As in "row 7", "scan.pdf" or "a.ann, line 3". */
  place: string;
  /** @deprecated Files that are not tables have no rows: show `place`. */
  row: number;
  reason: string;
}

export interface Reading {
  name: string;
  table: Table;
  chosen: Choice['chosen'];
  warn: Warn;
  skipped: SkippedRow[];
}

export async function* readDocuments(reading: Reading): AsyncGenerator<Document> {
  const { name, table, chosen, warn, skipped } = reading;
  const spell = labelSpeller(chosen.label?.values ?? [], warn);
  let position = 0;
  for await (const row of table.rows(warn)) {
    position++;
    const text = cell(row, chosen.text);
    if (isTooLong(text)) {
      throw new UserError(
        `Row ${row.number} of ${name} has a note over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters; split the note, or look there for a quotation mark that is not closed.`,
      );
    }
    const reason = row.problem ?? (isBlank(text) ? 'it has no text' : undefined);
    if (reason !== undefined) {
      skipped.push({ place: `row ${row.number}`, row: row.number, reason });
      continue;
    }

    let id = chosen.id ? cell(row, chosen.id).trim() : String(position);
    if (id === '') {
      // A bare number could be another note's id.
      id = `row-${position}`;
      warn(`Notes with an empty id were named by their position, as in "row-1".`);
    }
    const label = spell(cell(row, chosen.label));
    const patient = cell(row, chosen.patient).trim();
    yield { id, text, ...(label && { label }), ...(patient && { patient }) };
  }
  if (skipped.length === position) {
    const [{ row, reason }] = skipped;
    throw new UserError(
      `No row of ${name} could be read (row ${row}: ${reason}); check the file and which column holds the notes.`,
    );
  }
}

function cell(row: Row, column: Column | undefined): string {
  return (column && row.cells[column.index]) ?? '';
}
