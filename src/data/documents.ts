/** Turns rows into documents, and accounts for every row that does not become one. */
import { UserError } from '../errors.ts';
import { annotator } from './annotate.ts';
import type { Report } from './annotations/types.ts';
import type { Choice, Column } from './columns.ts';
import { dateReader, type DateRules } from './date-column.ts';
import type { Document } from './document.ts';
import { labelReader, type LabelRules } from './label-column.ts';
import { isPlaceholder } from './labels.ts';
import { isTooLong, MAX_NOTE_LENGTH } from './limits.ts';
import { LINE_NUMBER, METADATA_PREFIX } from './names.ts';
import { cellOf, isBlank, isNote, placeOf, type Table, type Warn } from './table.ts';

export interface Reading {
  name: string;
  table: Table;
  all: Column[];
  chosen: Choice['chosen'];
  dates: DateRules;
  labels: LabelRules;
  report: Report;
  /** Ids are positions, even where there is a column of them. */
  numbered?: boolean;
  /** Each document has its `row`. */
  placed?: boolean;
}

const MARKUP = /^\s*(\{\\rtf|<!doctype html|<html)/i;
/** Excel saves a long number as it shows it, so that many patients become 1.23457E+11. */
const ROUNDED = /^\d([.,]\d+)?E\+\d\d$/i;

/** Returns a function that streams from the top at each call. */
export function documentReader(reading: Reading): () => AsyncGenerator<Document> {
  const { name, table, all, chosen, report } = reading;
  const { warn } = report;
  const dateOf = chosen.date && dateReader(name, table, chosen.date, reading.dates, warn);
  const { used, annotate } = annotator(all, chosen, report);
  const taken = new Set([...Object.values(chosen), ...used]);
  const others = all.filter((column) => !taken.has(column));
  const lineNumber = all.find((column) => LINE_NUMBER.test(column.name));

  return async function* () {
    const labels = chosen.label && labelReader(name, chosen.label, reading.labels, warn);
    let position = 0;
    let firstSkip: string | undefined;
    let found = false;
    for await (const row of table.rows(warn)) {
      position++;
      const text = cellOf(row, chosen.text);
      if (isTooLong(text)) {
        throw new UserError(
          `In ${name}, ${placeOf(row)} has a note over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters; split the note, or look there for a quotation mark that is not closed.`,
        );
      }
      const reason = row.problem ?? (isNote(text) ? undefined : 'it has no text');
      if (reason !== undefined) {
        firstSkip ??= `${placeOf(row)}: ${reason}`;
        report.skip(placeOf(row), reason);
        continue;
      }

      let id = chosen.id && !reading.numbered ? cellOf(row, chosen.id).trim() : String(position);
      if (id === '') {
        // A bare number could be another note's id.
        id = `row-${position}`;
        warn(`Notes with an empty id were named by their position, as in "row-1".`);
      }
      const labelled = labels?.read(row);
      const patient = patientOf(cellOf(row, chosen.patient).trim(), warn);
      if (MARKUP.test(text)) {
        warn(
          'Some notes are RTF or HTML, and were read with their markup; export them as plain text.',
        );
      }
      if (lineNumber && cellOf(row, lineNumber).trim() === '2') {
        warn(
          `The column "${lineNumber.name}" suggests that notes run over several rows, but each row was read as a note; join them first if so.`,
        );
      }
      const date = await dateOf?.(row);
      // What could not be read as a date is kept as it was written.
      const rest = (chosen.date && !date ? [...others, chosen.date] : others)
        .map((column) => [column.name.replace(METADATA_PREFIX, ''), cellOf(row, column)] as const)
        .filter(([, value]) => !isBlank(value));
      found = true;
      yield {
        id,
        text,
        ...labelled,
        ...(patient && { patient }),
        ...(date && { date }),
        ...annotate(row, text, labelled?.label),
        ...(rest.length > 0 && { metadata: Object.fromEntries(rest) }),
        ...(reading.placed && { row: String(position) }),
      };
    }
    labels?.finish();
    if (!found) {
      throw new UserError(
        `No note in ${name} could be read (${firstSkip ?? 'there are none'}); check the file${table.given ? '' : ' and which column holds the notes'}.`,
      );
    }
  };
}

export function patientOf(cell: string, warn: Warn, rows = 'Notes'): string | undefined {
  if (isPlaceholder(cell)) {
    warn(`${rows} whose patient is "${cell}" were read as having none.`);
    return undefined;
  }
  if (ROUNDED.test(cell)) {
    warn(
      'Some patient ids have been rounded, as in 1.23457E+11, so different patients may share one; export them again as text.',
    );
  }
  return cell;
}
